//! Why a player gave no move.

use crate::Error;

/// Why a player gave no moves.
#[derive(Debug)]
pub enum NoMove {
    /// The player loses this game, for this reason.
    Forfeit(String),
    /// The tournament is stopping, and this game does not count.
    Interrupted,
    /// The referee's own trouble, such as a full disk, for which no player is blamed.
    Referee(Error),
}

impl NoMove {
    pub fn scratch(cause: std::io::Error) -> Self {
        Self::Referee(Error::new(format!("cannot use a scratch file: {cause}")))
    }
}
