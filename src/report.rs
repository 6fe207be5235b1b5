//! What is measured and published: tables of the searches, and the results of tournaments and checks.

mod document;
mod grades;
mod markdown;
mod measured;
mod plot;
pub mod positions;
mod pruning;
mod publication;
mod recorder;
mod runtime;
mod scale;
mod solved;
mod spreadsheet;
mod stopwatch;
mod strength;
mod summary;

pub use document::Report;
pub use grades::Grades;
pub use measured::{Measured, Size};
pub use pruning::Pruning;
pub use publication::{Games, Publication};
pub use recorder::Recorder;
pub use runtime::Runtime;
pub use solved::Solved;
pub use strength::Strength;
