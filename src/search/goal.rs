//! How far a solve must narrow the bounds on a value.

use super::exact::Bounds;
use super::rules::Gain;

/// The value that draws the game for a mover who is `lead` points ahead.
pub fn drawing_value(lead: i128) -> i32 {
    let Bounds { lower, upper } = Bounds::UNKNOWN;
    (-lead).clamp(lower.into(), upper.into()) as i32
}

#[derive(Clone, Copy, Debug)]
pub enum Goal {
    Value,
    /// Only how the value compares with the one that would draw the game.
    Outcome {
        draw: i32,
    },
}

impl Goal {
    /// The outcome for a mover who is `lead` points ahead.
    pub fn outcome(lead: i128) -> Self {
        Self::Outcome { draw: drawing_value(lead) }
    }

    pub fn is_met(self, Bounds { lower, upper }: Bounds) -> bool {
        lower == upper || matches!(self, Self::Outcome { draw } if lower > draw || upper < draw)
    }

    /// The target nearest to `guess` whose probe serves the goal.
    pub fn target(self, guess: i32) -> i32 {
        match self {
            Self::Value => guess,
            Self::Outcome { draw } => guess.clamp(draw, draw + 1),
        }
    }

    /// The same goal for a move, as seen from the position after it.
    pub fn after(self, gain: Gain) -> Self {
        match self {
            Self::Value => self,
            Self::Outcome { draw } => Self::Outcome { draw: gain.rest(draw) },
        }
    }
}
