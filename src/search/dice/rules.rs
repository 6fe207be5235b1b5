//! The die, and what a game adds to its rules to be played with one.

use crate::search::rules::{MoveId, Rules};

/// What the die means for the next move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Roll {
    /// One to five, or any move after the first of a turn.
    Ordinary,
    /// The move keeps the turn whether or not it scores.
    Six,
}

/// What the search through chance needs to know of a game.
pub trait WithDie: Rules {
    /// 128 well-mixed bits, equal for boards with the same future and the same moves.
    fn future_key(&self, board: &Self::Board) -> u128;

    /// The legal moves, less some that lead to the same future as another.
    fn distinct_moves(&self, board: &Self::Board) -> impl Iterator<Item = MoveId>;
}
