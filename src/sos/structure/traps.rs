//! Where the traps of a board lie, for showing them.

use super::triples::LiveTriples;
use crate::bits::Bits;
use crate::sos::board::Board;
use crate::sos::geometry::Geometry;

/// The two blanks of each `S--S`: the middles of two links that overlap there.
pub fn traps<B: Bits>(geometry: &Geometry<B>, board: &Board<B>) -> Vec<[usize; 2]> {
    let (live, mut found) = (LiveTriples::new(geometry, board), Vec::new());
    for (links, direction) in live.links().into_iter().zip(geometry.directions) {
        let lacking_o = links & live.blanks;
        let firsts = lacking_o & lacking_o >> direction.step;
        found.extend(firsts.members().map(|first| [first, first + direction.step]));
    }
    found
}
