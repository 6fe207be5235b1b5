//! Searches that know no game.

pub mod budget;
mod choice;
pub mod deepening;
pub mod dice;
pub mod dispatch;
pub mod driver;
pub mod evaluator;
pub mod exact;
pub mod full_width;
pub mod memory;
pub mod monitor;
mod request;
pub mod root;
pub mod rules;
mod solution;
mod textbook;
pub mod threads;
pub mod tunable;

pub use budget::Limits;
pub use choice::{Choice, Pick};
pub use evaluator::{Heuristic, Term};
pub use monitor::{Monitor, Progress};
pub use request::{Search, Strategy};
pub use solution::{Detail, Outcome, Solution, Value};
