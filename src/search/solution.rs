//! What a solve is asked for, and what it finds.

use super::exact::Bounds;

/// What to find besides the value and a best move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Detail {
    pub(crate) line: bool,
    pub(crate) all_moves: bool,
    /// Spends nothing on an estimate or a move for a position that the limits leave unsolved.
    pub(crate) proof_only: bool,
}

impl Detail {
    /// Fills [`Solution::line`].
    #[must_use]
    pub fn line(mut self) -> Self {
        self.line = true;
        self
    }

    /// Fills [`Solution::moves`].
    #[must_use]
    pub fn all_moves(mut self) -> Self {
        self.all_moves = true;
        self
    }
}

/// What is known of a value: the mover's points minus the opponent's, from here to the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Value {
    /// The value is proven to be at least this.
    pub lower: i32,
    /// The value is proven to be at most this.
    pub upper: i32,
    /// The best guess, within the bounds.
    pub estimate: i32,
}

impl Value {
    pub(super) fn new(Bounds { lower, upper }: Bounds, guess: i32) -> Self {
        Self { lower, upper, estimate: guess.clamp(lower, upper) }
    }

    /// The value, if it is proven.
    pub fn exact(self) -> Option<i32> {
        (self.lower == self.upper).then_some(self.lower)
    }
}

/// What a solver found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<Move> {
    /// The position's value. It is exact only when `best` is proven to achieve it.
    pub value: Value,
    /// The best move found, or `None` when the game is over.
    pub best: Option<Move>,
    /// Best play by both sides, as far as the limits allowed; empty unless asked for.
    pub line: Vec<Move>,
    /// Every legal move with its value; empty unless asked for.
    pub moves: Vec<(Move, Value)>,
    /// The positions that the search moved into.
    pub nodes: u64,
}

impl<Move> Solution<Move> {
    pub(crate) fn map<Other>(self, convert: impl Fn(Move) -> Other) -> Solution<Other> {
        Solution {
            value: self.value,
            best: self.best.map(&convert),
            line: self.line.into_iter().map(&convert).collect(),
            moves: self.moves.into_iter().map(|(mv, value)| (convert(mv), value)).collect(),
            nodes: self.nodes,
        }
    }
}
