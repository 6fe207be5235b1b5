//! Seeded random numbers that never change, since a stored log goes on with the openings of its seed.

use crate::bits::mix;

/// The generator WyRand.
pub struct StableRng(u64);

impl StableRng {
    /// One of the independent streams of a seed.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(mix(mix(seed) ^ stream))
    }

    pub fn fork(&mut self) -> Self {
        Self(self.word())
    }

    /// From 0 to `count - 1`, all equally likely, by Lemire's method. `count` is at least 1.
    pub fn below(&mut self, count: usize) -> usize {
        let count = count as u32;
        loop {
            let product = u64::from(self.word() as u32) * u64::from(count);
            if product as u32 >= count.wrapping_neg() % count {
                return (product >> 32) as usize;
            }
        }
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }

    pub fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
        items
    }

    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x2d35_8dcc_aa6c_78a5);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0x8bb8_4b93_962e_acc9);
        product as u64 ^ (product >> 64) as u64
    }
}
