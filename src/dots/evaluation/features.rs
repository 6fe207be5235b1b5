//! What the evaluation sees on a board, and the estimate that it makes of that.

use super::control::ControlFight;
use super::network;
use super::weights::WEIGHTS;
use crate::bits::Bits;
use crate::dots::board::Board;
use crate::dots::geometry::Geometry;
use crate::dots::structure::{ChainGraph, Independent, Offer, take_all};
use crate::search::rules::POINT;

/// Up to this many spare lines on the board, the network counts in full.
const TRUSTED_SPARE: i32 = 12;

const _: () = assert!(network::ONE == POINT);

/// All that the evaluation sees in a position.
#[derive(Clone, Debug)]
pub struct Features {
    /// What the mover can take at once.
    pub offer: Offer,
    /// The board after that.
    pub rest: Rest,
}

/// A board with nothing to capture.
#[derive(Clone, Debug)]
pub enum Rest {
    /// Only chains and loops, whose value is exact.
    Endgame(Independent),
    /// Junctions, few enough to judge.
    Contested(ControlFight),
    /// Too open to judge.
    Open,
}

impl Features {
    #[inline]
    pub(crate) fn of<B: Bits>(geometry: &Geometry<B>, board: &Board<B>) -> Self {
        // A board has fewer than half as many boxes as lines.
        match B::CAPACITY {
            ..=64 => Self::in_graph_of::<32, B>(geometry, board),
            65..=128 => Self::in_graph_of::<64, B>(geometry, board),
            _ => Self::in_graph_of::<512, B>(geometry, board),
        }
    }

    /// Not inlined, or every frame of a recursive search would hold a graph.
    #[inline(never)]
    fn in_graph_of<const N: usize, B: Bits>(geometry: &Geometry<B>, board: &Board<B>) -> Self {
        let mut graph = ChainGraph::<N>::empty();
        let (mut offer, mut quiet) = (Offer::default(), *board);
        while !graph.fill(geometry, &quiet) {
            (offer, quiet) = take_all(geometry, board);
        }
        let rest = match graph.junctions().len() {
            0 => Rest::Endgame(graph.independent),
            _ => ControlFight::of(&graph, geometry.edges.len()).map_or(Rest::Open, Rest::Contested),
        };
        Self { offer, rest }
    }

    /// The estimate, in 256ths of a point.
    #[inline]
    pub fn estimate(&self) -> i32 {
        self.estimate_by(ControlFight::estimate)
    }

    /// The estimate, with another judge of contested boards.
    #[inline]
    pub fn estimate_by(&self, judge: impl Fn(&ControlFight) -> i32) -> i32 {
        let rest = self.rest.estimate_by(judge);
        self.offer.boxes * POINT + rest + self.offer.gain_by_declining(rest, POINT)
    }
}

impl Rest {
    /// The estimate for whoever is to move on this board.
    #[inline]
    pub fn estimate_by(&self, judge: impl Fn(&ControlFight) -> i32) -> i32 {
        match self {
            Self::Endgame(independent) => independent.endgame.value() * POINT,
            Self::Contested(fight) => judge(fight),
            Self::Open => 0,
        }
    }
}

impl ControlFight {
    /// The estimate by the fitted weights and the network.
    #[inline]
    pub fn estimate(&self) -> i32 {
        self.weighted(&WEIGHTS) + self.faded(|shapes| network::weigh(self.outlook(), shapes))
    }

    /// The part of the network's result that counts. On a large board its errors would add up.
    #[inline]
    pub fn faded(&self, weigh: impl FnOnce(&[u16]) -> i32) -> i32 {
        match self.shapes.numbers() {
            [] => 0,
            shapes => weigh(shapes) * TRUSTED_SPARE / self.spare.max(TRUSTED_SPARE),
        }
    }
}
