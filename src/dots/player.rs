//! The strongest play short of a proof: a search of the moves that can matter.
//!
//! Captures use no depth and are forced, but for the choice of declining the last ones. Each chain
//! is opened in one way only. Against a clock, small boards get a tree search that a network guides.

mod openings;
pub mod tree;

use self::openings::{EARLY_OPENING_COST, add_openings};
use self::tree::Tree;
use super::board::Board;
use super::evaluation::features::{Features, Rest};
use super::geometry::Geometry;
use super::network::Network;
use super::structure::{Captures, Chains, sensible_captures};
use crate::bits::Bits;
use crate::search::Pick;
use crate::search::depth::{Candidate, Deepening, Expansion, SearchTree};
use crate::search::root::SelectivePlayer;
use crate::search::rules::{MoveId, Rules};
use crate::search::runtime::budget::Budget;
use crate::search::runtime::threads::Threads;

/// How far to look behind a forced move, only to put a value on it.
const FORCED_MOVE_DEPTH: u32 = 2;

pub struct ChainPlayer<'a, B>(pub &'a Geometry<B>);

impl<B: Bits> SelectivePlayer for ChainPlayer<'_, B> {
    type Board = Board<B>;

    fn node_cost(&self) -> u64 {
        5
    }

    fn choose(&self, board: &Board<B>, budget: Budget<'_>, threads: &Threads, seed: Option<u64>) -> Pick {
        let search = Deepening::new(self, board, budget, threads).shuffled(seed);
        let deepest = match search.is_forced() {
            true => FORCED_MOVE_DEPTH,
            false => u32::from(EARLY_OPENING_COST) * self.0.moves_left(board),
        };
        let searched = search.run(1..=deepest);
        let value = searched.value.unwrap_or_else(|| Features::of(self.0, board).estimate());
        Pick { mv: searched.mv, value, exact: false }
    }

    fn play_to_win(
        &self,
        board: &Board<B>,
        draw: i32,
        budget: Budget<'_>,
        seed: Option<u64>,
    ) -> Option<(Pick, Vec<MoveId>)> {
        let Chains { geometry, board: &board } = Chains::of(self.0, board).in_one_word()?;
        let mut tree = Tree::grown((geometry, Network::fitted()), board, draw, budget, seed);
        let ranking = Vec::from_iter(tree.ranking().into_iter().map(|(mv, _)| mv));
        let (&mv, next_best) = ranking.split_first()?;
        budget.monitor.inspect(|monitor| monitor.report_trace(|| tree.trace()));
        Some((Pick { mv, value: tree.estimate(), exact: false }, next_best.to_vec()))
    }
}

impl<B: Bits> SearchTree for ChainPlayer<'_, B> {
    type Board = Board<B>;

    const MATCHES_MINIMAX: bool = false;

    #[inline]
    fn expansion(&self, board: &Board<B>, depth: u32) -> Expansion {
        if depth > 0 && !board.free.is_empty() {
            return Expansion::Open;
        }
        let features = Features::of(self.0, board);
        match features.rest {
            Rest::Endgame(_) => Expansion::Settled(features.estimate()),
            _ => Expansion::Horizon(features.estimate()),
        }
    }

    fn candidates(&self, board: &Board<B>, out: &mut Vec<Candidate>) {
        let chains = Chains::of(self.0, board);
        let Some(Captures { take, decline }) = sensible_captures(chains) else {
            return add_openings(chains, chains.all(), out);
        };
        out.push(Candidate { mv: take, rank: decline.is_some().into(), cost: 0 });
        out.extend(decline.map(|mv| Candidate { mv, rank: 0, cost: 0 }));
    }

    #[inline]
    fn play(&self, board: &Board<B>, mv: MoveId) -> (Board<B>, i32) {
        self.0.play(board, mv)
    }
}
