//! The rings of a graph: the closed paths with no chain inside them.

use super::ChainGraph;
use crate::bits::Bits;
use crate::dots::geometry::{OUTER_SIDE, box_at};
use crate::dots::structure::LONG;

#[derive(Clone, Copy, Debug, Default)]
pub struct Ring {
    /// With its junctions.
    pub boxes: i32,
    /// Its chains of no box, one box, two, and more.
    pub chains: [u8; 4],
}

/// For each set of sides, the one that comes clockwise after the top, the bottom, the left and the right.
const CLOCKWISE: [[u8; 4]; 16] = {
    let (mut table, mut index) = ([[3, 2, 0, 1]; 16], 0);
    while index < 64 {
        let (sides, next) = (index / 4, table[index / 4][index % 4]);
        // A junction lacks at most one side.
        if sides >> next & 1 == 0 {
            table[sides][index % 4] = [3, 2, 0, 1][next as usize];
        }
        index += 1;
    }
    table
};

impl<const N: usize> ChainGraph<N> {
    /// Visits the rings whose lowest junction is this one. The rim of a part of the graph that is cut
    /// off from the border counts as one too.
    #[inline]
    pub fn rings_from(&self, junction: usize, mut visit: impl FnMut(Ring)) {
        let leads_on = |side: usize| {
            let far = self.far[junction % N][side];
            u8::from((far != OUTER_SIDE) & (box_at(far) >= junction)) << side
        };
        let onward = (leads_on(0) | leads_on(1) | leads_on(2) | leads_on(3)) & self.sides[junction % N];
        // A ring needs one side to leave by and one to come back by.
        if onward & onward.wrapping_sub(1) != 0 {
            u64::from(onward)
                .members()
                .filter_map(|side| self.ring_from(4 * junction + side))
                .for_each(&mut visit);
        }
    }

    /// Turns the same way at every junction. `None` at the border, or at a side below `first`.
    #[inline]
    fn ring_from(&self, first: usize) -> Option<Ring> {
        let (mut side, mut boxes, mut chains) = (first, 0, 0u32);
        loop {
            let (far, length) = (self.far[side / 4 % N][side % 4], self.lengths[side / 4 % N][side % 4]);
            boxes += 1 + i32::from(length);
            chains = chains.wrapping_add(1 << (8 * length.min(LONG.into())));
            let next = CLOCKWISE[usize::from(self.sides[box_at(far) % N] % 16)][usize::from(far % 4)];
            side = 4 * box_at(far) + usize::from(next);
            if (far == OUTER_SIDE) | (side <= first) {
                return (side == first).then_some(Ring { boxes, chains: chains.to_le_bytes() });
            }
        }
    }
}
