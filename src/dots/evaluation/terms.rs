//! The terms of the estimate, and the phases that each have their own weights.

use super::control::ControlFight;

/// The name of each term, and what it counts.
pub const TERMS: [(&str, &str); 14] = [
    ("control", "always 1"),
    ("stake", "the margin that keeping control earns"),
    ("shortfall", "the margin that keeping control loses"),
    ("toll", "boxes given up to win control"),
    ("rings", "loops that can be forced"),
    ("open rings", "loops that can still be broken"),
    ("any loop", "whether a loop is possible"),
    ("safe lines", "safe lines at junctions"),
    ("ones", "chains of one box at junctions"),
    ("twos", "chains of two boxes at junctions"),
    ("long chains", "longer chains at junctions"),
    ("clusters", "separate fights"),
    ("switch", "whether the Nim sum is above 1"),
    ("parity", "whether the Nim sum plus the spare lines of large clusters is odd"),
];

/// A count or a weight for each term.
pub type PerTerm = [i32; TERMS.len()];

/// The phases, in the order of the weights.
pub const PHASES: [&str; 8] = [
    "the mover wins control, no safe line",
    "the mover wins control, 1 or 2 safe lines",
    "the mover wins control, 3 or more safe lines",
    "the opponent wins control, no safe line",
    "the opponent wins control, 1 or 2 safe lines",
    "the opponent wins control, 3 or more safe lines",
    "control undecided, 6 spare lines",
    "control undecided, 7 or 8 spare lines",
];

impl ControlFight {
    /// The sum of each count times its weight.
    #[inline]
    pub fn weighted(&self, weights: &[PerTerm; PHASES.len()]) -> i32 {
        let sum = |phase: usize| {
            weights[phase].iter().zip(self.counts()).map(|(weight, count)| weight * count).sum()
        };
        self.phase().map_or(0, sum)
    }

    /// An index into [`PHASES`], or `None` while the counts say nothing.
    #[inline]
    pub fn phase(&self) -> Option<usize> {
        let by_safe_lines = (self.chains[0] as usize).div_ceil(2).min(2);
        match self.unlisted_spare {
            0 if self.nim != 0 => Some(by_safe_lines),
            0 => Some(3 + by_safe_lines),
            6 => Some(6),
            7 | 8 => Some(7),
            _ => None,
        }
    }

    /// The count of each of [`TERMS`].
    #[inline]
    pub fn counts(&self) -> PerTerm {
        let (stake, loops) = (self.stake(), self.independent.loops);
        [
            1,
            stake.max(0),
            (-stake).max(0),
            self.toll,
            self.rings,
            self.open_rings,
            i32::from(loops + self.rings + self.open_rings > 0),
            self.chains[0],
            self.chains[1],
            self.chains[2],
            self.chains[3],
            self.clusters,
            i32::from(self.nim > 1),
            (self.unlisted_spare + i32::from(self.nim)) % 2,
        ]
    }
}
