//! Where the chains and loops of a board lie, for showing them.

use super::captures::take_all;
use super::chains::{Chain, Chains};
use crate::bits::Bits;
use crate::dots::board::Board;
use crate::dots::geometry::Geometry;

/// A chain or a loop, from one end to the other.
#[derive(Debug)]
pub struct ChainPath {
    /// One more than there are boxes. A loop's first line is also its last.
    pub lines: Vec<usize>,
    pub boxes: Vec<usize>,
}

/// The boxes on offer, and the chains and loops that are left when those are taken.
pub fn offer_and_paths<B: Bits>(geometry: &Geometry<B>, board: &Board<B>) -> (Vec<usize>, Vec<ChainPath>) {
    let quiet = take_all(geometry, board).1;
    let (now, chains) = (Chains::of(geometry, board), Chains::of(geometry, &quiet));
    let offered = chains.boxes().filter(|&of_box| now.degree(of_box) > 0 && chains.degree(of_box) == 0);
    let paths = chains.all().filter(|chain| chain.boxes > 0).map(|chain| path(chains, chain));
    (offered.map(usize::from).collect(), paths.collect())
}

fn path<B: Bits>(chains: Chains<'_, B>, chain: Chain) -> ChainPath {
    let mut line = chain.ends.map_or(chain.opener, |[end, _]| end.line);
    let [one, other] = chains.geometry.boxes_beside[usize::from(line)];
    let mut next = if chains.degree(one) == 2 { one } else { other };
    let mut path = ChainPath { lines: vec![line.into()], boxes: Vec::new() };
    for _ in 0..chain.boxes {
        let step = chains.step(next, Some(line));
        path.boxes.push(next.into());
        path.lines.push(step.line.into());
        (line, next) = (step.line, step.beyond);
    }
    path
}
