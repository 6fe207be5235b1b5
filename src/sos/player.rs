//! The strongest play short of a proof: a search that follows likely lines far and others hardly at all.
//!
//! Depth is counted in quarter bits of surprise. A move with one chance in two of being best uses 4,
//! one with a chance in four uses 8, and the obvious next point of a run uses next to none.

pub mod prospects;
#[rustfmt::skip]
pub mod weights;

use std::hash::Hasher;

use super::board::Board;
use super::evaluation::features::Features;
use super::evaluation::network::Network;
use super::evaluation::terms::COUNTS;
use super::evaluation::weights::VALUE;
use super::geometry::Geometry;
use crate::bits::{Bits, Digest};
use crate::search::Pick;
use crate::search::budget::Budget;
use crate::search::deepening::{Candidate, Deepening, Expansion, Tree};
use crate::search::root::SelectivePlayer;
use crate::search::rules::{MoveId, POINT, Rules};
use crate::search::threads::Threads;
use prospects::RANKING_INPUTS;
use weights::RANKING;

const QUARTER_BITS_PER_NAT: f32 = 4.0 / std::f32::consts::LN_2;

/// Every iteration pays again for the nodes of the last, so a few long strides see farthest.
const FIRST_DEPTH: u32 = 16;
const STRIDE: usize = 24;

/// The depth that even a certain move uses, when it ends the turn.
const TURN_TOLL: u32 = 3;

/// Ranks are finer than depths by this factor.
const RANKS_PER_DEPTH: i32 = 32;

pub struct TriplePlayer<'a, B> {
    pub geometry: &'a Geometry<B>,
    pub value: &'a Network<COUNTS>,
    pub ranking: &'a Network<RANKING_INPUTS>,
}

impl<'a, B: Bits> TriplePlayer<'a, B> {
    /// With the fitted weights.
    pub fn new(geometry: &'a Geometry<B>) -> Self {
        Self { geometry, value: &VALUE, ranking: &RANKING }
    }

    fn look_at(&self, board: Board<B>) -> (Board<B>, Features<B>) {
        (board, Features::of(self.geometry, &board))
    }
}

impl<B: Bits> SelectivePlayer for TriplePlayer<'_, B> {
    type Board = Board<B>;

    fn choose(&self, board: &Board<B>, budget: Budget<'_>, threads: &Threads) -> Pick {
        let root = self.look_at(*board);
        let search = Deepening::new(self, &root, budget, threads);
        // A forced move is searched only to put a value on it.
        let deepest = if search.is_forced() { FIRST_DEPTH } else { u16::MAX.into() };
        let searched = search.run((FIRST_DEPTH..=deepest).step_by(STRIDE));
        let value = searched.leader.map_or_else(|| root.1.estimate(self.value), |leader| leader.value);
        Pick { mv: searched.mv, value, exact: false }
    }

    fn trap_moves(&self, board: &Board<B>) -> Vec<MoveId> {
        Features::of(self.geometry, board).trap_moves()
    }
}

impl<B: Bits> Tree for TriplePlayer<'_, B> {
    type Board = (Board<B>, Features<B>);

    const MATCHES_MINIMAX: bool = false;
    const DRIFT: Option<i32> = Some(POINT / 2);

    fn expansion(&self, (_, features): &Self::Board, depth: u32) -> Expansion {
        if features.is_drawn() {
            return Expansion::Settled(0);
        }
        let estimate = features.estimate(self.value);
        let stake = features.last_resort.map_or(0, |sacrifice| sacrifice.cost.min(8));
        // Estimates err in step with the stake, and more depth asks for more certainty.
        let doubt = ((4 + stake) * (depth + 6)) as i32 * (POINT / 64);
        match depth {
            0 => Expansion::Horizon(estimate),
            _ => Expansion::Between(estimate - doubt, estimate + doubt),
        }
    }

    fn candidates(&self, (_, features): &Self::Board, _depth: u32, out: &mut Vec<Candidate>) {
        let start = out.len();
        features.rank_moves(self.ranking, |mv, merit| {
            let rank = (merit * QUARTER_BITS_PER_NAT * RANKS_PER_DEPTH as f32) as i32;
            out.push(Candidate { mv, rank, cost: 0 });
        });
        let candidates = &mut out[start..];
        let top = candidates.iter().map(|candidate| candidate.rank).max().unwrap_or(0);
        candidates.iter_mut().for_each(|candidate| candidate.rank -= top);
        let toll =
            surprise_of_favourite(candidates) + if features.scoring.is_empty() { TURN_TOLL } else { 1 };
        for candidate in candidates {
            candidate.cost = (toll + shortfall(candidate)).min(u8::MAX.into()) as u8;
        }
    }

    fn play(&self, (board, _): &Self::Board, mv: MoveId) -> (Self::Board, i32) {
        let (after, points) = self.geometry.play(board, mv);
        (self.look_at(after), points)
    }

    fn is_too_unlikely(&self, candidate: &Candidate, depth: u32) -> bool {
        shortfall(candidate) > depth + TURN_TOLL
    }

    fn is_quiet(&self, (_, features): &Self::Board) -> bool {
        features.scoring.is_empty()
    }

    /// The future depends only on the live triples, their blanks, and whether a pass is left over.
    fn key(&self, (_, Features { live, .. }): &Self::Board, _zobrist: u64) -> u64 {
        let passes = live.passes();
        let words = [live.blanks ^ passes].into_iter().chain(live.all).flat_map(B::words);
        words.fold(Digest::with_seed((passes.count() % 2).into()), Digest::absorb).finish()
    }
}

/// How much less likely a move is than the favourite, in quarter bits.
fn shortfall(candidate: &Candidate) -> u32 {
    (-candidate.rank / RANKS_PER_DEPTH) as u32
}

/// In quarter bits. Whole numbers stand in for `exp` and `ln`, which differ between machines.
fn surprise_of_favourite(candidates: &[Candidate]) -> u32 {
    const ODDS: [u64; 4] = [256, 215, 181, 152];
    let odds = |shortfall: u32| ODDS[shortfall as usize % 4] >> (shortfall / 4).min(63);
    let total: u64 = candidates.iter().map(shortfall).map(odds).sum();
    (u128::from(total).pow(4) / u128::from(ODDS[0]).pow(4)).ilog2()
}
