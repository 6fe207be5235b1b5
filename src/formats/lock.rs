//! Keeping a second napkin from writing the same file. Only Unix has these locks.

use std::fs::File;
use std::path::Path;

/// Locks the open `file` until all of its handles are closed. Returns false if another process holds it,
/// or has since put a new file at its `path`. A file system without locks is no reason to refuse.
#[cfg(unix)]
pub fn try_lock(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    use rustix::fs::{FlockOperation, flock};

    flock(file, FlockOperation::NonBlockingLockExclusive) != Err(rustix::io::Errno::WOULDBLOCK)
        && file.metadata().and_then(|open| Ok(open.ino() == path.metadata()?.ino())).unwrap_or(true)
}

#[cfg(not(unix))]
pub fn try_lock(_file: &File, _path: &Path) -> bool {
    true
}
