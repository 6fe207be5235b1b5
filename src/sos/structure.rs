//! Live triples, their links and their runs, for the solver, the evaluation and the player alike.

mod moves;
mod remains;
#[cfg(feature = "bindings")]
mod traps;
mod triples;

pub use moves::{MoveSet, Moves, declines};
pub use remains::{PASS, Remains};
#[cfg(feature = "bindings")]
pub use traps::traps;
pub use triples::{LiveTriples, Run, Triples, count};
