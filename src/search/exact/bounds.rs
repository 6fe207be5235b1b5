//! What is proven about a value.

/// Proven limits on a value, in whole points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    /// Past any value, with room for sums.
    pub const UNKNOWN: Self = Self { lower: -(1 << 20), upper: 1 << 20 };

    /// What both say.
    #[inline]
    pub fn within(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// The bound that answers whether the value reaches `target`, if either does.
    #[inline]
    pub fn answer(self, target: i32) -> Option<i32> {
        if self.lower >= target { Some(self.lower) } else { (self.upper < target).then_some(self.upper) }
    }

    /// Adds what a probe for `target` returned.
    #[inline]
    pub fn learn(&mut self, target: i32, result: i32) {
        if result >= target {
            self.lower = self.lower.max(result);
        } else {
            self.upper = self.upper.min(result);
        }
        debug_assert!(self.lower <= self.upper, "two proofs contradict each other");
    }
}
