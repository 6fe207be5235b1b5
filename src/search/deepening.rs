//! Iterative-deepening alpha-beta with a Zobrist table, move ordering and root parallelism.

mod alpha_beta;
mod estimates;
mod iterations;
mod tree;

pub use alpha_beta::Leader;
pub use iterations::{Deepening, Searched};
pub use tree::{Candidate, Expansion, Tree};
