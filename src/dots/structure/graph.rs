//! A quiet board as a graph of junctions and chains.
//!
//! It finds what a walk of the chains would, but no lines, by merging the chains at each box that has
//! two. The evaluation reads it at every leaf, where the walk's branches would be mispredicted:
//! `cargo bench structure` shows what this second way saves.

mod rings;

use super::endgame::Endgame;
use super::offer::LONG;
use crate::bits::Bits;
use crate::dots::board::Board;
use crate::dots::geometry::{Geometry, OUTER_SIDE, Side, box_at};

/// The chains and loops that touch no junction.
#[derive(Clone, Copy, Debug, Default)]
pub struct Independent {
    /// What their value depends on.
    pub endgame: Endgame,
    /// Chains of one box, and of two.
    pub short_chains: [i32; 2],
    /// Chains of three boxes or more.
    pub long_chains: i32,
    /// Loops of any length.
    pub loops: i32,
    /// The boxes of the long chains and the loops.
    pub boxes: i32,
}

/// Holds a board of fewer than `N` boxes, `N` being a power of two. The outside falls in the spare last box.
pub struct ChainGraph<const N: usize> {
    /// One bit for each side at which a chain starts.
    sides: [u8; N],
    far: [[Side; 4]; N],
    /// 0 where no chain starts.
    lengths: [[u16; 4]; N],
    long_chains: [u8; N],
    junctions: [u16; N],
    junction_count: usize,
    pub independent: Independent,
}

/// A chain, as seen from the junction at one of its ends.
#[derive(Clone, Copy)]
pub struct Edge {
    /// If not, it has no length, leads to the border and is never a first sight.
    pub exists: bool,
    pub length: u16,
    /// The junction at the other end, or [`ChainGraph::BORDER`].
    pub to: usize,
    /// True from exactly one of the junctions that see the chain, so that it can be counted once.
    pub is_first_sight: bool,
}

/// The number of bits in each set of sides; portable builds have no instruction for it.
const SIDE_COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

impl<const N: usize> ChainGraph<N> {
    /// The spare last box, which stands for the outside.
    pub const BORDER: usize = N - 1;

    #[inline]
    pub fn empty() -> Self {
        Self {
            sides: [0; N],
            far: [[0; 4]; N],
            lengths: [[0; 4]; N],
            long_chains: [0; N],
            junctions: [0; N],
            junction_count: 0,
            independent: Independent::default(),
        }
    }

    /// Fills an empty graph. It is filled in place because it is too large to move cheaply.
    /// If a box is on offer it returns false, and may be filled again.
    #[inline]
    pub fn fill<B: Bits>(&mut self, geometry: &Geometry<B>, &Board { free }: &Board<B>) -> bool {
        // Sorting the boxes first keeps unpredictable branches out of the loops.
        let (mut with_two, mut with_two_count) = ([0; N], 0);
        let (mut offers, mut junction_count) = (0, 0);
        for (of_box, lines) in geometry.edges.iter().enumerate() {
            let bit = |side: usize| u8::from(free.contains(usize::from(lines[side]) % B::CAPACITY)) << side;
            self.sides[of_box % N] = bit(0) | bit(1) | bit(2) | bit(3);
            let degree = self.degree(of_box);
            with_two[with_two_count % N] = of_box as u16;
            with_two_count += usize::from(degree == 2);
            self.junctions[junction_count % N] = of_box as u16;
            junction_count += usize::from(degree > 2);
            offers += u32::from(degree == 1);
        }
        if offers > 0 {
            return false;
        }
        self.far[..geometry.facing.len()].copy_from_slice(&geometry.facing);
        self.junction_count = junction_count;
        for &of_box in &with_two[..with_two_count] {
            self.dissolve(of_box.into());
        }
        for &junction in &self.junctions[..self.junction_count] {
            let lengths = &self.lengths[usize::from(junction) % N];
            self.long_chains[usize::from(junction) % N] =
                lengths.iter().map(|&length| u8::from(length >= LONG.into())).sum();
        }
        true
    }

    /// Joins the two chains of a box into one that runs through it.
    #[inline(always)]
    fn dissolve(&mut self, of_box: usize) {
        let sides = std::mem::take(&mut self.sides[of_box % N]);
        let (one, other) = (sides.trailing_zeros() as usize % 4, (sides | 1).ilog2() as usize % 4);
        let (far, lengths) = (&self.far[of_box % N], &self.lengths[of_box % N]);
        let (first, second, length) = (far[one], far[other], lengths[one] + 1 + lengths[other]);
        if box_at(first) == of_box {
            self.independent.add_loop(i32::from(lengths[one]) + 1);
        } else if first & second == OUTER_SIDE {
            self.independent.add_chain(length.into());
        } else {
            self.attach(first, second, length);
            self.attach(second, first, length);
        }
    }

    #[inline]
    fn attach(&mut self, end: Side, far: Side, length: u16) {
        self.far[box_at(end) % N][usize::from(end % 4)] = far;
        self.lengths[box_at(end) % N][usize::from(end % 4)] = length;
    }

    /// The number of chains at a box.
    #[inline]
    pub fn degree(&self, of_box: usize) -> u8 {
        SIDE_COUNTS[usize::from(self.sides[of_box % N] % 16)]
    }

    #[inline]
    pub fn long_chains(&self, junction: usize) -> i32 {
        self.long_chains[junction % N].into()
    }

    #[inline]
    pub fn junctions(&self) -> impl ExactSizeIterator<Item = usize> {
        self.junctions[..self.junction_count].iter().map(|&junction| junction.into())
    }

    /// The chain at each side of a junction. Always four, so that a loop over them needs no branches.
    #[inline(always)]
    pub fn chains(&self, junction: usize) -> [Edge; 4] {
        std::array::from_fn(|side| {
            let (far, exists) = (self.far[junction % N][side], self.sides[junction % N] >> side & 1 == 1);
            Edge {
                exists,
                length: self.lengths[junction % N][side],
                to: if exists { box_at(far) % N } else { Self::BORDER },
                is_first_sight: exists & (usize::from(far) > 4 * junction + side),
            }
        })
    }
}

impl Independent {
    fn add_chain(&mut self, boxes: i32) {
        self.endgame.add_chain(boxes);
        match self.short_chains.get_mut(boxes as usize - 1) {
            Some(count) => *count += 1,
            None => {
                self.long_chains += 1;
                self.boxes += boxes;
            }
        }
    }

    fn add_loop(&mut self, boxes: i32) {
        self.endgame.add_loop(boxes);
        self.loops += 1;
        self.boxes += boxes;
    }
}
