//! The name of a position in the table.

use crate::bits::{GOLDEN, mix};

/// 88 bits, all of which the table compares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Key {
    /// Picks the bucket. Its lowest byte is no part of the key.
    pub(super) place: u64,
    /// Picks the slot.
    pub(super) tag: u32,
}

impl Key {
    pub const BITS: u32 = 88;

    /// Distinct inputs give distinct keys, if `high` is below 2^24. Its other bits are dropped.
    #[inline(always)]
    pub fn new(low: u64, high: u32) -> Self {
        let high = high & 0xff_ffff;
        let place = mix(low ^ u64::from(high).wrapping_mul(GOLDEN));
        Self { place, tag: (high << 8) ^ place as u32 }
    }

    /// For bits that are well mixed already.
    #[inline(always)]
    pub fn of_hash(place: u64, tag: u32) -> Self {
        Self { place, tag }
    }

    /// The key of two independent parts together, so that one can be exchanged without hashing the other.
    #[inline(always)]
    pub fn plus(self, part: Self) -> Self {
        Self { place: self.place.wrapping_add(part.place), tag: self.tag.wrapping_add(part.tag) }
    }

    #[inline(always)]
    pub fn minus(self, part: Self) -> Self {
        Self { place: self.place.wrapping_sub(part.place), tag: self.tag.wrapping_sub(part.tag) }
    }

    /// 64 well-mixed bits.
    #[inline]
    pub fn digest(self) -> u64 {
        self.place
    }
}
