//! Searches that know no game.

mod choice;
pub mod depth;
pub mod dice;
pub mod dispatch;
pub mod driver;
pub mod evaluator;
pub mod exact;
mod request;
pub mod root;
pub mod rules;
pub mod runtime;
mod solution;
pub mod tunable;

pub use choice::{Choice, Pick};
pub use evaluator::{Heuristic, Term};
pub use request::{Search, Strategy};
pub use runtime::budget::Limits;
pub use runtime::monitor::{Monitor, Progress};
pub use solution::{Detail, Outcome, Solution, Value};
