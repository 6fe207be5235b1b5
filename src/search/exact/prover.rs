//! What a game supplies to be solved.

use super::bounds::Bounds;
use super::worker::{Stop, Worker};
use crate::search::rules::MoveId;

/// A game's exact search, made for one root. Every `board` is a position that the root's keys serve.
pub trait Prover: Sync {
    type Board;

    /// A round figure for planning, on one thread. No value depends on it.
    const NODES_PER_SECOND: f64;
    /// The weights of the forecast of a running solve.
    const PROGRESS: [f64; 5];

    /// Whether its probes [give way](Worker::give_way), so that two on one thread are faster than one.
    const TAKES_TURNS: bool = false;

    /// What is known without searching. A finished game has 0 for both.
    fn bounds(&self, board: &Self::Board) -> Bounds;

    /// A result of `target` or more is a lower bound on the value; a smaller one is an upper bound.
    fn probe(&self, worker: &mut Worker<'_>, board: &Self::Board, target: i32) -> Result<i32, Stop>;

    /// A guess at the value, where one is worth its time. Only the order of the probes depends on it.
    fn likely_value(&self, _board: &Self::Board) -> Option<i32> {
        None
    }

    /// A legal move that probably reaches a proven lower bound. It is checked before use.
    fn likely_move(&self, _worker: &mut Worker<'_>, _board: &Self::Board, _lower: i32) -> Option<MoveId> {
        None
    }
}
