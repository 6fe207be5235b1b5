//! The move that a search chooses.

use super::rules::{MoveId, POINT};

/// The move that a search chose.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice<Move> {
    /// The move.
    pub best: Move,
    /// Its value in points, not counting those scored before it.
    pub value: f64,
    /// Whether the value is proven, and the move best.
    pub exact: bool,
    /// Whether the search ended before its limits stopped it.
    pub finished: bool,
    /// The nodes that the search took, as [`Limits::nodes`](crate::Limits::nodes) counts them.
    pub nodes: u64,
}

impl<Move> Choice<Move> {
    pub(crate) fn map<Other>(self, convert: impl Fn(Move) -> Other) -> Choice<Other> {
        let Self { best, value, exact, finished, nodes } = self;
        Choice { best: convert(best), value, exact, finished, nodes }
    }
}

/// A search's move, with its value in units of [`POINT`].
#[derive(Clone, Copy, Debug)]
pub struct Pick {
    pub mv: MoveId,
    pub value: i32,
    /// Whether the value is proven.
    pub exact: bool,
}

impl Pick {
    pub fn into_choice(self, finished: bool, nodes: u64) -> Choice<MoveId> {
        let value = f64::from(self.value) / f64::from(POINT);
        Choice { best: self.mv, value, exact: self.exact, finished, nodes }
    }
}
