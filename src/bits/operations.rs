//! What every bit set can do, and the two that are plain integers.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr};

/// A set of small numbers: squares, lines, moves or triples. Indices and shifts stay below `CAPACITY`.
pub trait Bits:
    Copy
    + Eq
    + Ord
    + Hash
    + Debug
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
{
    const CAPACITY: usize;
    const EMPTY: Self;

    fn contains(&self, index: usize) -> bool;
    fn insert(&mut self, index: usize);
    fn remove(&mut self, index: usize);
    fn count(&self) -> u32;
    /// The members, lowest first.
    fn members(self) -> impl Iterator<Item = usize>;
    /// The bits, lowest word first.
    fn words(self) -> impl Iterator<Item = u64>;

    #[inline]
    fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    #[inline(always)]
    fn first(self) -> Option<usize> {
        self.members().next()
    }

    #[inline(always)]
    fn single(index: usize) -> Self {
        let mut set = Self::EMPTY;
        set.insert(index);
        set
    }

    fn of(members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|index| set.insert(index));
        set
    }
}

macro_rules! integer_bits {
    ($integer:ty) => {
        impl Bits for $integer {
            const CAPACITY: usize = <$integer>::BITS as usize;
            const EMPTY: Self = 0;

            #[inline]
            fn contains(&self, index: usize) -> bool {
                // Picking the word first is twice as fast as shifting all of a u128.
                let words = [*self as u64, (u128::from(*self) >> 64) as u64];
                words[usize::from(Self::CAPACITY > 64 && index & 64 != 0)] >> (index % 64) & 1 != 0
            }

            #[inline]
            fn insert(&mut self, index: usize) {
                *self |= 1 << index;
            }

            #[inline]
            fn remove(&mut self, index: usize) {
                *self &= !(1 << index);
            }

            #[inline]
            fn count(&self) -> u32 {
                self.count_ones()
            }

            #[inline]
            fn members(mut self) -> impl Iterator<Item = usize> {
                std::iter::from_fn(move || {
                    (self != 0).then(|| {
                        let lowest = self.trailing_zeros() as usize;
                        self &= self - 1;
                        lowest
                    })
                })
            }

            #[inline]
            fn words(self) -> impl Iterator<Item = u64> {
                (0..Self::CAPACITY / 64).map(move |word| (self >> (64 * word)) as u64)
            }
        }
    };
}
integer_bits!(u64);
integer_bits!(u128);
