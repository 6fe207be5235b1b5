//! Measurements of the searches, as CSV, Markdown and SVG.

mod document;
mod measured;
mod plot;
mod positions;
mod pruning;
mod recorder;
mod runtime;
mod scale;
mod solved;
mod stopwatch;
mod strength;
mod summary;

pub use document::Report;
pub use measured::{Measured, Size};
pub use pruning::Pruning;
pub use recorder::{Halt, Recorder};
pub use runtime::Runtime;
pub use solved::Solved;
pub use strength::Strength;
