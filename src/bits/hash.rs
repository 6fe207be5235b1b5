//! Hashes that are the same on every run, so that a move is too.

use std::hash::Hasher;

/// 2^64 divided by the golden ratio: an odd number without a pattern.
pub const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// Scrambles a word invertibly, with the constants of the SplitMix64 finaliser.
#[inline]
pub const fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// A fixed number without a pattern.
#[inline]
pub const fn salt(index: usize) -> u64 {
    mix((index as u64 + 1).wrapping_mul(GOLDEN))
}

/// The first of them.
pub const fn salts<const N: usize>() -> [u64; N] {
    let (mut salts, mut index) = ([0; N], 0);
    while index < N {
        salts[index] = salt(index);
        index += 1;
    }
    salts
}

/// Two differently stirred words. The second costs nothing where only the first is read.
#[derive(Clone, Copy, Default)]
pub struct Digest(u64, u64);

impl Digest {
    #[inline]
    pub fn absorb(self, word: u64) -> Self {
        Self(
            mix(self.0.wrapping_add(GOLDEN) ^ word),
            mix(self.1.wrapping_add(0xd1b5_4a32_d192_ed03).wrapping_add(word.rotate_left(32))),
        )
    }

    #[inline]
    pub fn both_words(self) -> u128 {
        u128::from(self.0) << 64 | u128::from(self.1)
    }
}

impl Hasher for Digest {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            *self = self.absorb(u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
