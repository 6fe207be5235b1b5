//! Where a measurement goes.

use super::document::Report;
use crate::Error;

/// Where a measurement tells of its progress and leaves its results.
pub trait Recorder {
    /// `done` of at most `steps` rows are behind, and `task` is next.
    fn progress(&mut self, done: usize, steps: usize, task: &str);

    /// Called after every row, so that an interrupted run keeps what it finished.
    fn save(&mut self, report: &Report) -> Result<(), Error>;
}
