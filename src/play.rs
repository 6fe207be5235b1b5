//! A person's games: the computer as an opponent, the study of a position, and the review of every move.
#![doc(hidden)]

mod note;
mod opponent;
mod review;
mod study;

pub use note::{Finding, Note, deciding_move, value_of_move};
pub use opponent::{Level, Opponent};
pub use review::{Review, TimeSlice};
pub use study::Study;
