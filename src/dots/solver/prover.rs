//! Probes of whole boards: the boxes on offer first, and then the search of a net.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::advice::Adviser;
use super::lookahead::JUNCTIONS_TO_ADVISE;
use super::portable::Portable;
use super::root::RootNet;
use super::search;
use super::weights::{EFFORT, PROGRESS};
use crate::bits::{Bits, Cpu, MAX_CELLS, mix};
use crate::dots::board::Board;
use crate::dots::geometry::Geometry;
use crate::dots::structure::{Chains, take_all};
use crate::search::exact::{Bounds, Fork, Key, Prover, Stop, Worker};
use crate::search::rules::{MoveId, Rules};

/// What the weights of [`EFFORT`] apply to.
pub fn effort_counts<B: Bits>(geometry: &Geometry<B>, board: &Board<B>) -> [f64; EFFORT.len()] {
    [1.0, RootNet::of(Chains::of(geometry, &take_all(geometry, board).1)).net_chains as f64]
}

/// Its keys do not depend on the root, so it serves every position on a board of its size.
pub struct ChainProver<B> {
    pub geometry: Arc<Geometry<B>>,
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "only x86-64 has a choice of code"))]
    pub cpu: Cpu,
}

impl<B: Bits> Prover for ChainProver<B> {
    type Board = Board<B>;

    const PROGRESS: [f64; 5] = PROGRESS;
    const NODES_PER_SECOND: f64 = 4e6;
    const TAKES_TURNS: bool = true;

    fn bounds(&self, board: &Board<B>) -> Bounds {
        let reach = self.geometry.reach(board);
        Bounds { lower: -reach, upper: reach }
    }

    fn probe(&self, worker: &mut Worker<'_>, board: &Board<B>, target: i32) -> Result<i32, Stop> {
        // The mover is the taker, and has the opposite of the opener's value.
        let (offer, quiet) = take_all(&self.geometry, board);
        Ok(-offer.probe(1 - target, |target| self.probe_quiet(worker, &quiet, target))?)
    }

    fn likely_value(&self, board: &Board<B>) -> Option<i32> {
        if Chains::of(&self.geometry, board).in_one_word()?.junctions().count() < JUNCTIONS_TO_ADVISE {
            return None;
        }
        let (offer, quiet) = take_all(&self.geometry, board);
        let rest = Adviser::of(Chains::of(&self.geometry, &quiet))?.likely_value();
        Some(-offer.value(rest))
    }
}

impl<B: Bits> ChainProver<B> {
    fn probe_quiet(&self, worker: &mut Worker<'_>, board: &Board<B>, target: i32) -> Result<i32, Stop> {
        let root = RootNet::of(Chains::of(&self.geometry, board));
        if !root.fits() {
            return self.probe_oversized(worker, board, target);
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(outcome) = super::avx2::probe(self.cpu, worker, &root, target)
            .or_else(|| super::ssse3::probe(self.cpu, worker, &root, target))
        {
            return outcome;
        }
        search::probe::<Portable>(worker, &root, target)
    }

    /// Opens each chain on the board itself, until what is left fits a net.
    #[inline(never)]
    pub(super) fn probe_oversized(
        &self,
        worker: &mut Worker<'_>,
        board: &Board<B>,
        target: i32,
    ) -> Result<i32, Stop> {
        let hash = |seed: u64| board.free.members().fold(seed, |hash, line| mix(hash ^ line as u64));
        let key = Key::new(hash(mix(1)), hash(mix(2)) as u32);
        let bounds = worker.table().get(key).within(self.bounds(board));
        if let Some(bound) = bounds.answer(target) {
            return Ok(bound);
        }
        let mut openers: ArrayVec<(u16, MoveId), MAX_CELLS> =
            Chains::of(&self.geometry, board).all().map(|chain| (chain.boxes, chain.opener)).collect();
        openers.sort_unstable();
        let fork = Fork { key, target, large: true, joint_moves: 1, moves: openers.len() as u16 };
        let before = worker.nodes();
        let (result, _) = worker.first_reaching(
            fork,
            &openers,
            |(_, line)| line.into(),
            |worker, (_, line)| {
                worker.visit()?;
                Ok(-self.probe(worker, &self.geometry.play(board, line).0, 1 - target)?)
            },
        )?;
        worker.table().learn(key, bounds, target, result, worker.nodes() - before);
        Ok(result)
    }
}
