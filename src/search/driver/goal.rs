//! How far the bounds on a value must be narrowed, and the loop that narrows them.

use crate::search::exact::Bounds;
use crate::search::runtime::budget::Spent;

/// The value that draws the game for a mover who is `lead` points ahead. An unknown lead counts as 0.
pub fn drawing_value(lead: Option<i128>) -> i32 {
    let Bounds { lower, upper } = Bounds::UNKNOWN;
    (-lead.unwrap_or(0)).clamp(lower.into(), upper.into()) as i32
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
    pub fn is_met(self, Bounds { lower, upper }: Bounds) -> bool {
        lower == upper || matches!(self, Self::Outcome { draw } if lower > draw || upper < draw)
    }

    /// Probes the open target that is nearest to `guess`, until the goal is met. A probe finds out
    /// whether the value reaches its target, and returns the new bounds.
    pub fn narrow(
        self,
        mut bounds: Bounds,
        guess: i32,
        mut probe: impl FnMut(i32) -> Result<Bounds, Spent>,
    ) -> Result<(), Spent> {
        let guess = match self {
            Self::Value => guess,
            Self::Outcome { draw } => guess.clamp(draw, draw + 1),
        };
        while !self.is_met(bounds) {
            bounds = probe(guess.clamp(bounds.lower + 1, bounds.upper))?;
        }
        Ok(())
    }
}
