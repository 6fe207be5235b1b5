//! How early to try each opening. The weights favour small trees.

use super::lanes::Lanes;
use super::net::{BORDER, Net, UNUSED};
use super::weights::{DISSOLVED, FORMED, OPENED};
use crate::search::tunable::Tunable;

/// The tables have a run of this many lengths for each number of ends on the border.
const RUN: u8 = 5;

/// The place in `FORMED` of a junction that stays.
const STAYS: u8 = 15;

#[inline(always)]
fn table<const WEIGHTS: usize>(weights: &Tunable<WEIGHTS>) -> [u8; 16] {
    let mut table = [0; 16];
    table[..WEIGHTS].copy_from_slice(&weights.get().map(|weight| weight as u8));
    table
}

/// Each junction's part in the merit of its chains.
pub struct Merits<V, const N: usize> {
    /// `RUN` for each chain to the border, or well past `STAYS`.
    runs: V,
    base: V,
}

impl<V: Lanes, const N: usize> Merits<V, N> {
    /// `dissolves` is a mask of the junctions with three chains.
    #[inline(always)]
    pub fn new(net: &Net<V, N>, dissolves: V) -> Self {
        let (mut runs, mut base) = (V::splat(0), V::splat(0));
        for (to, len) in net.to.into_iter().zip(net.len) {
            runs = runs + Self::run(to);
            base = base + (Self::class(to, len) | to.equals(V::splat(UNUSED))).look_up(table(&DISSOLVED));
        }
        Self { runs: dissolves.choose(runs, V::splat(2 * STAYS)), base: (base & dissolves) + net.bias }
    }

    /// Signed merits of opening chains, given the lengths of those that would form at either end.
    #[inline(always)]
    pub fn of(&self, to: V, len: V, [near, far]: [V; 2]) -> V {
        let near = Self::formed(self.runs - Self::run(to), near);
        let far = Self::formed(self.runs.gather::<N>(to), far) | (to & V::splat(BORDER));
        let ends = near.look_up(table(&FORMED))
            + far.look_up(table(&FORMED))
            + self.base
            + self.base.gather::<N>(to);
        Self::class(to, len).look_up(table(&OPENED)) + ends
    }

    #[inline(always)]
    fn run(to: V) -> V {
        to.equals(V::splat(BORDER)) & V::splat(RUN)
    }

    #[inline(always)]
    fn class(to: V, len: V) -> V {
        Self::run(to) + len.min(V::splat(RUN - 1))
    }

    #[inline(always)]
    fn formed(runs: V, len: V) -> V {
        (runs + len.min(V::splat(RUN)) - V::splat(1)).min(V::splat(STAYS))
    }
}
