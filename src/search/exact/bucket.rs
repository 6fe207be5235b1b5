//! One cache line of the table: five entries, shared without locks.
//!
//! ```text
//! word = | 48 bits of the key's place | pivot: 12 | spread: 4 |       tag = 32 more bits of the key
//! ```
//!
//! The top 8 bits of the place follow from where the bucket lies, so the whole key is compared. The
//! halves of two racing writes make a key that nobody asks for.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::bounds::Bounds;
use super::key::Key;

pub const SLOTS: usize = 5;

const WORK_BITS: usize = 6;
const MOST_WORK: u32 = (1 << WORK_BITS) - 1;

/// Bounds this close are both kept. Of two further apart, the older goes.
const MOST_SPREAD: i32 = 12;
const LOWER_ONLY: u16 = 14;
const UPPER_ONLY: u16 = 15;
/// A bound past this is weakened to it, or dropped.
const MOST_PIVOT: i32 = 2047;

/// For each spread, the way from the pivot to the lower and the upper bound. Spread 0 is an empty slot.
const REACH: [[i32; 2]; 16] = {
    let Bounds { lower, upper } = Bounds::UNKNOWN;
    let (mut reach, mut spread) = ([[lower, upper]; 16], 0);
    while spread <= MOST_SPREAD {
        reach[spread as usize + 1] = [0, spread];
        spread += 1;
    }
    reach[LOWER_ONLY as usize][0] = 0;
    reach[UPPER_ONLY as usize][1] = 0;
    reach
};

/// Bounds in 16 bits, with how dear they were to prove.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableEntry {
    pub bounds: u16,
    /// Rises with the logarithm of the nodes, from 2. It is 1 in an entry that has aged, and 0 in an empty slot.
    pub work: u8,
}

impl TableEntry {
    /// `newest` is whichever of the bounds has just been proven, in `nodes`.
    #[inline(always)]
    pub fn new(Bounds { lower, upper }: Bounds, newest: i32, nodes: u64) -> Self {
        let is_close = upper - lower <= MOST_SPREAD;
        let alone = select_unpredictable(newest == lower, LOWER_ONLY, UPPER_ONLY);
        let (mut pivot, mut spread) =
            select_unpredictable(is_close, (lower, (upper - lower + 1) as u16), (newest, alone));
        if pivot.abs() > MOST_PIVOT {
            (pivot, spread) = match () {
                () if lower > MOST_PIVOT => (MOST_PIVOT, LOWER_ONLY),
                () if upper < -MOST_PIVOT => (-MOST_PIVOT, UPPER_ONLY),
                () => (0, 0),
            };
        }
        Self { bounds: (pivot << 4) as u16 | spread, work: ((nodes | 1).ilog2() + 2).min(MOST_WORK) as u8 }
    }
}

#[inline(always)]
fn unpacked(bounds: u16) -> Bounds {
    let (pivot, [down, up]) = (i32::from(bounds as i16 >> 4), REACH[usize::from(bounds & 15)]);
    Bounds { lower: pivot + down, upper: pivot + up }
}

#[inline(always)]
fn work_in(works: u32, slot: usize) -> u32 {
    works >> (WORK_BITS * slot) & MOST_WORK
}

/// Charges each entry the work that was `lost` in its place, so that old entries cannot hold a bucket for ever.
/// Works are logarithms, so one that is `n` higher falls by one with a chance of one in 2^n. The key is the die.
#[inline(always)]
fn aged(works: u32, lost: u32, key: Key) -> u32 {
    let falling = 2..=lost + key.tag.trailing_zeros();
    let fall = |slot| u32::from(falling.contains(&work_in(works, slot))) << (WORK_BITS * slot);
    works - (0..SLOTS).map(fall).sum::<u32>()
}

#[repr(C, align(64))]
pub struct Bucket {
    words: [AtomicU64; SLOTS],
    tags: [AtomicU32; SLOTS],
    /// Only the choice of what to forget depends on these, so a lost update is harmless.
    works: AtomicU32,
}

impl Bucket {
    #[inline(always)]
    pub fn get(&self, key: Key) -> Bounds {
        // Which slot matches cannot be predicted, so none of them gets a branch. Of two slots with
        // one tag the last hides the other, which only costs a hit.
        let mut word = 0;
        for (tag, other) in self.tags.iter().zip(&self.words) {
            word = select_unpredictable(tag.load(Relaxed) == key.tag, other.load(Relaxed), word);
        }
        unpacked(select_unpredictable((word ^ key.place << 8) >> 16 == 0, word as u16, 0))
    }

    /// Stores an entry in place of the key's last one, or else of the cheapest.
    #[inline(always)]
    pub fn put(&self, key: Key, entry: TableEntry) {
        let works = self.works.load(Relaxed);
        let work_in = |slot| work_in(works, slot);
        let mut victim = u32::MAX;
        for (slot, tag) in self.tags.iter().enumerate() {
            let cost = select_unpredictable(tag.load(Relaxed) == key.tag, 0, work_in(slot) + 1);
            victim = victim.min(cost << 3 | slot as u32);
        }
        let (slot, is_update) = (victim as usize % 8, victim < 8);
        let work = u32::from(entry.work).max(select_unpredictable(is_update, work_in(slot), 0));
        let works = if is_update || work_in(slot) == 0 { works } else { aged(works, work_in(slot), key) };
        self.words[slot].store(key.place >> 8 << 16 | u64::from(entry.bounds), Relaxed);
        self.tags[slot].store(key.tag, Relaxed);
        self.works.store(works & !(MOST_WORK << (WORK_BITS * slot)) | work << (WORK_BITS * slot), Relaxed);
    }

    /// The entries of a bucket whose keys start with the byte `top`.
    pub fn entries(&self, top: u8) -> impl Iterator<Item = (Key, TableEntry)> + use<> {
        let works = self.works.load(Relaxed);
        let entries: [_; SLOTS] = std::array::from_fn(|slot| {
            let (word, tag) = (self.words[slot].load(Relaxed), self.tags[slot].load(Relaxed));
            let work = work_in(works, slot) as u8;
            (
                Key { place: u64::from(top) << 56 | word >> 16 << 8, tag },
                TableEntry { bounds: word as u16, work },
            )
        });
        entries.into_iter().filter(|(_, entry)| entry.bounds != 0)
    }

    pub fn clear(&self) {
        self.words.iter().for_each(|word| word.store(0, Relaxed));
        self.tags.iter().chain([&self.works]).for_each(|tag| tag.store(0, Relaxed));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_bounds_stay_true_and_keep_the_newest() {
        let ends = [-3720, -2060, -2048, -2047, -2040, -13, -1, 0, 1, 11, 12, 2040, 2047, 2048, 3720];
        for (lower, upper) in ends.into_iter().flat_map(|lower| ends.map(|upper| (lower, upper))) {
            for newest in [lower, upper].into_iter().filter(|_| lower <= upper) {
                let kept = unpacked(TableEntry::new(Bounds { lower, upper }, newest, 1).bounds);
                assert!(kept.lower <= lower && upper <= kept.upper, "{kept:?} for {lower} to {upper}");
                if lower.abs().max(upper.abs()) <= MOST_PIVOT {
                    assert!(kept.lower == newest || kept.upper == newest);
                    assert!(upper - lower > MOST_SPREAD || kept == Bounds { lower, upper });
                }
            }
        }
    }
}
