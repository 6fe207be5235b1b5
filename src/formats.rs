//! Files: reading games, keeping checkpoints, and saving safely.

#[cfg(feature = "cli")]
pub mod checkpoint;
#[cfg(feature = "cli")]
pub mod lock;
pub mod save;
