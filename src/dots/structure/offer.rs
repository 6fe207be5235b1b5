//! Taking or declining: what boxes on offer are worth, given the value of the board without them.

use crate::search::exact::{Bounds, Stop};

/// The shortest chain whose taker can decline two boxes. A chain of two is opened in the middle.
pub const LONG: u8 = 3;

/// Boxes on offer. The taker takes them all and moves on the rest, or declines the last few, so that
/// the opener gets those and must move on the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offer {
    /// All the boxes on offer.
    pub boxes: i32,
    /// How many it costs to decline: two of a chain, four of a loop, or 0 if there is no such choice.
    pub declinable: i32,
}

impl Offer {
    #[inline(always)]
    pub(crate) fn chain(boxes: i32) -> Self {
        Self { boxes, declinable: if boxes >= LONG.into() { 2 } else { 0 } }
    }

    #[inline(always)]
    pub(crate) fn of_loop(boxes: i32) -> Self {
        Self { boxes, declinable: 4 }
    }

    /// The opener's value if all is taken, and the rest is worth `rest` to whoever moves on it.
    #[inline(always)]
    fn if_taken(self, rest: i32) -> i32 {
        -self.boxes - rest
    }

    /// The opener's value if the taker declines.
    #[inline(always)]
    fn if_declined(self, rest: i32) -> i32 {
        2 * self.declinable - self.boxes + rest
    }

    /// What the taker gains by the better reply over taking all. `rest` and the result count `unit`s to a box.
    #[inline]
    pub fn gain_by_declining(self, rest: i32, unit: i32) -> i32 {
        let scaled = Self { boxes: self.boxes * unit, declinable: self.declinable * unit };
        if self.declinable == 0 { 0 } else { (scaled.if_taken(rest) - scaled.if_declined(rest)).max(0) }
    }

    /// The opener gets no more than this, whatever remains: the mean of the two replies.
    #[inline(always)]
    pub(crate) fn ceiling(self) -> i32 {
        if self.declinable > 0 { self.declinable - self.boxes } else { i32::MAX }
    }

    /// Bounds on the opener's value, from bounds on the value of the rest.
    #[inline(always)]
    pub(crate) fn bounds(self, rest: Bounds) -> Bounds {
        let taken = Bounds { lower: self.if_taken(rest.upper), upper: self.if_taken(rest.lower) };
        if self.declinable == 0 {
            return taken;
        }
        Bounds {
            lower: taken.lower.min(self.if_declined(rest.lower)),
            upper: taken.upper.min(self.if_declined(rest.upper)),
        }
    }

    /// The opener's value, if the rest is worth `rest`.
    #[inline(always)]
    pub(crate) fn value(self, rest: i32) -> i32 {
        self.bounds(Bounds { lower: rest, upper: rest }).lower
    }

    /// What the taker must reach in the rest, after taking all, to keep the opener from `target`.
    #[inline(always)]
    pub(crate) fn first_target(self, target: i32) -> i32 {
        1 + self.if_taken(target)
    }

    /// Probes the opener's value for `target`, through probes of the rest.
    #[inline(always)]
    pub(crate) fn probe(
        self,
        target: i32,
        mut rest: impl FnMut(i32) -> Result<i32, Stop>,
    ) -> Result<i32, Stop> {
        let taken = self.if_taken(rest(self.first_target(target))?);
        if self.declinable == 0 || taken < target {
            return Ok(taken);
        }
        Ok(taken.min(self.if_declined(rest(target - self.if_declined(0))?)))
    }
}
