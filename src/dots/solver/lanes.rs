//! Thirty-two bytes worked on at once. The search is written once, against [`Lanes`].

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use bytemuck::cast;
use wide::{CmpGt, i8x16, u8x16};

use crate::bits::Cpu;

pub const LANES: usize = 32;

/// Arithmetic wraps. A *mask* holds `0xff` for true and 0 for false.
pub trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    /// Runs `work` in a function of its own, compiled for the instructions that this type needs.
    fn run<T>(work: impl FnOnce() -> T) -> T;

    fn new(bytes: [u8; LANES]) -> Self;
    fn bytes(self) -> [u8; LANES];
    fn splat(byte: u8) -> Self;
    /// Fills group `g` of `N` lanes with `bytes[g]`.
    fn spread<const N: usize>(bytes: [u8; 4]) -> Self;

    fn equals(self, other: Self) -> Self;
    /// Compares as signed bytes.
    fn exceeds(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// Zero where `mask` is true.
    fn unless(self, mask: Self) -> Self;
    /// `set` where the top bit of `self` is set, and `clear` elsewhere.
    fn choose(self, set: Self, clear: Self) -> Self;
    /// The top bit of each lane.
    fn top_bits(self) -> u32;

    /// One group of `N` lanes, in every group.
    fn repeat_group<const N: usize>(self, group: usize) -> Self;
    /// The sum of each eight lanes, as a word in their place.
    fn sums(self) -> Self;

    /// Lane `index % 32` of the same group of `N` lanes, or zero if the index has its top bit set.
    fn gather<const N: usize>(self, index: Self) -> Self;
    /// `table[self % 16]`, or zero if the top bit is set.
    fn look_up(self, table: [u8; 16]) -> Self;
}

/// A test that holds for every kind of lanes.
#[cfg(test)]
pub trait Check {
    fn on<V: Lanes>(self);
}

/// For any processor, in the 16-byte vectors that nearly all have.
#[derive(Clone, Copy)]
pub struct Portable([u8x16; 2]);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u8x16, u8x16) -> u8x16) -> Self {
        Self([combine(self.0[0], other.0[0]), combine(self.0[1], other.0[1])])
    }

    /// Lane `index % N` of each group's own `N` bytes, or zero if the index has its top bit set.
    /// It is long, and inlining it would only slow the build.
    #[inline(never)]
    fn shuffled<const N: usize>(bytes: &[u8; LANES], index: Self) -> Self {
        let places = index.bytes();
        let found =
            Self::new(std::array::from_fn(|lane| bytes[lane / N * N + usize::from(places[lane]) % N]));
        found.unless(Self::splat(0).exceeds(index))
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $combine:expr) => {
        impl $trait for Portable {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $combine)
            }
        }
    };
}

operator!(Add, add, u8x16::add);
operator!(Sub, sub, u8x16::sub);
operator!(BitAnd, bitand, u8x16::bitand);
operator!(BitOr, bitor, u8x16::bitor);
operator!(BitXor, bitxor, u8x16::bitxor);

impl Lanes for Portable {
    #[inline]
    fn run<T>(work: impl FnOnce() -> T) -> T {
        Cpu::portably(work)
    }

    #[inline]
    fn new(bytes: [u8; LANES]) -> Self {
        Self(cast(bytes))
    }

    #[inline]
    fn bytes(self) -> [u8; LANES] {
        cast(self.0)
    }

    #[inline]
    fn splat(byte: u8) -> Self {
        Self([u8x16::splat(byte); 2])
    }

    #[inline]
    fn spread<const N: usize>(bytes: [u8; 4]) -> Self {
        Self::new(std::array::from_fn(|lane| bytes[lane / N]))
    }

    #[inline]
    fn equals(self, other: Self) -> Self {
        self.zip(other, u8x16::cmp_eq)
    }

    #[inline]
    fn exceeds(self, other: Self) -> Self {
        self.zip(other, |one, other| cast(cast::<_, i8x16>(one).cmp_gt(cast::<_, i8x16>(other))))
    }

    #[inline]
    fn min(self, other: Self) -> Self {
        self.zip(other, u8x16::min)
    }

    #[inline]
    fn max(self, other: Self) -> Self {
        self.zip(other, u8x16::max)
    }

    #[inline]
    fn unless(self, mask: Self) -> Self {
        self & (mask ^ Self::splat(u8::MAX))
    }

    #[inline]
    fn choose(self, set: Self, clear: Self) -> Self {
        clear ^ ((set ^ clear) & Self::splat(0).exceeds(self))
    }

    #[inline]
    fn top_bits(self) -> u32 {
        self.0[0].move_mask() as u32 | (self.0[1].move_mask() as u32) << 16
    }

    #[inline]
    fn repeat_group<const N: usize>(self, group: usize) -> Self {
        let words = words(self);
        Self::new(cast([0, 1, 2, 3].map(|word| words[(group * N / 8 + word % (N / 8)) % 4].to_le_bytes())))
    }

    #[inline]
    fn sums(self) -> Self {
        let sum = |word: u64| word.to_le_bytes().into_iter().map(u64::from).sum::<u64>().to_le_bytes();
        Self::new(cast(words(self).map(sum)))
    }

    #[inline]
    fn gather<const N: usize>(self, index: Self) -> Self {
        Self::shuffled::<N>(&self.bytes(), index)
    }

    #[inline]
    fn look_up(self, table: [u8; 16]) -> Self {
        Self::shuffled::<16>(&cast([table; 2]), self)
    }
}

/// The lanes, eight to a word.
#[inline(always)]
pub fn words(lanes: impl Lanes) -> [u64; LANES / 8] {
    let bytes = lanes.bytes();
    let (chunks, _) = bytes.as_chunks();
    [0, 1, 2, 3].map(|word| u64::from_le_bytes(chunks[word]))
}
