//! What a review says of one move.

use crate::search::rules::Gain;
use crate::{Outcome, Value};

/// What is known of one position.
#[derive(Clone, Copy, Debug)]
pub struct Finding<Move> {
    pub value: Value,
    pub best: Option<Move>,
}

/// What a move is worth to its maker, from its points and the value of the position after it.
pub fn value_of_move(points: u32, after: Value) -> Value {
    let gain = Gain(points as i32);
    let (one, other) = (gain.value(after.lower), gain.value(after.upper));
    Value { lower: one.min(other), upper: one.max(other), estimate: gain.value(after.estimate) }
}

/// All values and endings are for the side that made the move.
#[derive(Clone, Copy, Debug)]
pub struct Note<Move> {
    /// Of the position before the move.
    pub value: Value,
    pub played: Value,
    /// The move played, if nothing better is known.
    pub best: Move,
    pub before: Option<Outcome>,
    pub after: Option<Outcome>,
}

impl<Move: Copy + Eq> Note<Move> {
    /// The position and the move bound each other: it is worth at least as much as any of its moves.
    pub(super) fn new(mv: Move, mut played: Value, finding: Finding<Move>, lead: Option<i128>) -> Self {
        let Finding { mut value, best } = finding;
        let (is_proven, is_chosen) = (value.exact().is_some(), best == Some(mv));
        if is_proven && is_chosen {
            played = value;
        }
        (value.lower, played.upper) = (value.lower.max(played.lower), played.upper.min(value.upper));
        played.estimate = played.estimate.min(played.upper);
        // What follows the move has been looked at more deeply than the position before it.
        let is_as_good = match is_proven {
            true => played.lower == value.upper,
            false => is_chosen || played.estimate >= value.estimate,
        };
        if is_as_good {
            value.estimate = played.estimate.max(value.lower);
        }
        let best = best.filter(|_| !is_as_good).unwrap_or(mv);
        Self { value, played, best, before: Outcome::of(lead, value), after: Outcome::of(lead, played) }
    }

    pub fn is_exact(&self) -> bool {
        self.value.exact().is_some() && self.played.exact().is_some()
    }

    /// The points that the move gave away.
    pub fn loss(&self) -> i32 {
        self.value.estimate - self.played.estimate
    }

    /// The endings before and after, if they are proven to differ.
    pub fn change(&self) -> Option<(Outcome, Outcome)> {
        self.before.zip(self.after).filter(|(before, after)| before != after)
    }
}

/// The index of the last move that is proven to have changed the result.
pub fn deciding_move<Move: Copy + Eq>(notes: &[Note<Move>]) -> Option<usize> {
    notes.iter().rposition(|note| note.change().is_some())
}
