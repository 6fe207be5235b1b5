//! Searches that know no game.

mod analysis;
pub mod budget;
mod choice;
pub mod clocked;
pub mod deepening;
pub mod dice;
pub mod dispatch;
pub mod evaluator;
pub mod exact;
pub mod full_width;
pub mod goal;
pub mod memory;
mod monitor;
mod move_values;
mod plan;
pub mod player;
mod proof;
mod request;
pub mod results;
pub mod root;
pub mod rules;
mod solution;
pub mod stints;
mod textbook;
pub mod threads;
mod trials;
pub mod tunable;

pub use budget::Limits;
pub use choice::{Choice, Pick};
pub use evaluator::{Heuristic, Term};
pub use monitor::{Monitor, Progress};
pub use request::{Search, Strategy};
pub use solution::{Detail, Outcome, Solution, Value};
