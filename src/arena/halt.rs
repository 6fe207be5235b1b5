//! Why work stopped, through no fault of a player.

use std::io;

use crate::Error;

#[derive(Debug)]
pub enum Halt {
    Interrupted,
    /// Our own trouble or the machine's, such as a full disk.
    Failed(Error),
}

impl Halt {
    pub(super) fn machine(cause: io::Error) -> Self {
        Self::Failed(Error::new(format!(
            "this machine cannot run the programs: {cause}; no player is blamed. Check the free space for \
             temporary files, the limits of ulimit, and --jobs"
        )))
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}
