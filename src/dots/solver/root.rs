//! From a quiet board to the net that the search starts on.

use super::advice::Adviser;
use super::lanes::LANES;
use super::net::{BORDER, MAX_BOXES, MAX_JUNCTIONS, PlainNet};
use super::weights::CENTRALITY;
use crate::bits::Bits;
use crate::dots::geometry::{OUTSIDE, Size};
use crate::dots::structure::{Chain, ChainEnd, Chains, Endgame};

pub struct RootNet<'a> {
    /// Meaningless unless the position [`fits`](Self::fits).
    pub plain: PlainNet,
    pub junctions: usize,
    /// The chains with a junction at one end or both.
    pub net_chains: usize,
    /// The junctions and the boxes in their chains.
    pub net_boxes: i32,
    /// The chains and loops that touch no junction.
    pub independent: Endgame,
    pub adviser: Option<Adviser<'a>>,
}

impl<'a> RootNet<'a> {
    pub fn of<B: Bits>(chains: Chains<'a, B>) -> Self {
        let (mut places, mut junctions) = ([OUTSIDE; MAX_JUNCTIONS], 0);
        for of_box in chains.junctions() {
            places[junctions % MAX_JUNCTIONS] = of_box;
            junctions += 1;
        }
        let places = &places[..junctions.min(MAX_JUNCTIONS)];
        let end_at = |ChainEnd { line, beyond }| -> Option<u8> {
            let junction = places.iter().position(|&place| place == beyond)?;
            let slot = chains.free_lines(beyond).position(|free| free == line)?;
            Some((slot * LANES + junction) as u8)
        };
        let plain = PlainNet { bias: centrality(chains.geometry.size, places), ..PlainNet::EMPTY };
        let mut root = Self {
            plain,
            junctions,
            net_chains: 0,
            net_boxes: junctions as i32,
            independent: Endgame::default(),
            adviser: Adviser::of(chains),
        };
        for chain @ Chain { boxes, ends, .. } in chains.all() {
            match ends {
                None => root.independent.add_loop(boxes.into()),
                Some(_) if chain.is_independent() => root.independent.add_chain(boxes.into()),
                // A board one dot wide has lines but no boxes.
                Some(_) if junctions == 0 => {}
                Some(ends) => root.add_chain(boxes, ends.map(end_at)),
            }
        }
        root
    }

    fn add_chain(&mut self, boxes: u16, [one, other]: [Option<u8>; 2]) {
        self.net_chains += 1;
        self.net_boxes += i32::from(boxes);
        for (near, far) in [(one, other), (other, one)] {
            let Some(near) = near.map(usize::from) else { continue };
            self.plain.to[near / LANES][near % LANES] = far.unwrap_or(BORDER);
            self.plain.len[near / LANES][near % LANES] = boxes as u8;
        }
    }

    /// Whether a net can hold the position.
    pub fn fits(&self) -> bool {
        self.junctions <= MAX_JUNCTIONS && self.net_boxes <= MAX_BOXES
    }
}

/// Highest for a junction in the middle of them all.
fn centrality(size: Size, places: &[u16]) -> [u8; MAX_JUNCTIONS] {
    let (width, count) = (size.columns as i32 - 1, places.len() as i32);
    let points = places.iter().map(|&place| (i32::from(place) / width, i32::from(place) % width));
    let (rows, columns) = points.clone().fold((0, 0), |sum, point| (sum.0 + point.0, sum.1 + point.1));
    let [most, per_box] = CENTRALITY.get().map(i32::from);
    let mut centrality = [0; MAX_JUNCTIONS];
    for (central, (row, column)) in centrality.iter_mut().zip(points) {
        let distance = ((row * count - rows).pow(2) + (column * count - columns).pow(2)).isqrt();
        *central = (most - per_box * distance / count).max(0) as u8;
    }
    centrality
}
