//! The moves worth a search, and what is known of each without making it.

use crate::bits::Bits;
use crate::search::rules::MoveId;
use crate::sos::board::move_id;
use crate::sos::evaluation::features::{FEW_BLANKS, Features, GIFT_REACH, likely_gifts};
use crate::sos::evaluation::network::{Network, UNITS, Units, flag, parity, up_to};
use crate::sos::evaluation::terms::COUNTS;
use crate::sos::moves::Letter;
use crate::sos::structure::{MoveSet, Moves, Run, declines};

/// How many yes-or-no facts describe a move.
pub const FLAGS: usize = 30;
/// How many numbers describe the run that a move starts or continues.
pub const SIZES: usize = 8;
/// The inputs of the network that ranks moves: the board's counts, then a move's flags and sizes.
pub const RANKING_INPUTS: usize = COUNTS + FLAGS + SIZES;

/// Of the scoring moves and of the safe ones, no more than these are looked at.
const MOST_TAKES: usize = 16;
const MOST_SAFE_MOVES: usize = 64;

/// A move, described.
#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    /// A bit for each set of moves that it belongs to.
    pub flags: u32,
    /// `None` for a move with no part in a run.
    pub sizes: Option<[f32; SIZES]>,
}

impl Prospect {
    /// The sums of the ranking network's units, given those for the `board` alone.
    #[inline]
    pub fn sums(&self, network: &Network<RANKING_INPUTS>, board: Units) -> Units {
        let sums = network.add_flags(board, COUNTS, self.flags);
        self.sizes.map_or(sums, |sizes| network.add(sums, COUNTS + FLAGS, &sizes))
    }
}

impl<B: Bits> Features<B> {
    /// Gives `keep` each move with its merit: the logarithm of its odds of being best.
    pub fn rank_moves(&self, network: &Network<RANKING_INPUTS>, mut keep: impl FnMut(MoveId, f32)) {
        let board = network.add([0.0; UNITS], 0, &self.counts());
        self.describe_moves(|mv, prospect| keep(mv, network.result(&prospect.sums(network, board))));
    }

    /// Gives `keep` at least one move. A best move is among them, unless the board is too large for all.
    pub fn describe_moves(&self, mut keep: impl FnMut(MoveId, Prospect)) {
        let (live, sets) = (&self.live, self.telling_sets());
        let mut describe = |mv: MoveId, start: Option<MoveSet<B>>| {
            let flags =
                (0..).zip(&sets).fold(0, |flags, (bit, set)| flags | u32::from(set.contains(mv)) << bit);
            keep(mv, Prospect { flags, sizes: start.map(|start| self.sizes(&live.run(start, GIFT_REACH))) });
        };
        let may_give = !self.is_opening();
        if self.scoring.is_empty() {
            self.safe_moves()
                .best_of(self.threats.linkers, MOST_SAFE_MOVES)
                .for_each(|mv| describe(mv, None));
            likely_gifts(live).take_while(|_| may_give).for_each(|mv| describe(mv, Some(MoveSet::only(mv))));
        } else {
            let takes = self.scoring.best_of(live.wanted_by(&live.links()), MOST_TAKES);
            for mv in takes.chain(self.declines().members().take_while(|_| may_give)) {
                let only = MoveSet::only(mv);
                describe(mv, Some((self.scoring - only.rivals()) | only));
            }
        }
    }

    /// Whether so many safe moves remain that nobody can tell who runs out, or should pay to change it.
    fn is_opening(&self) -> bool {
        let live = &self.rest;
        let usable = live.blanks & !live.wanted_by(&live.links()).with_both_letters() & !live.passes();
        live.blanks.count() > FEW_BLANKS && usable.count() > FEW_BLANKS / 2
    }

    /// The moves that give nothing. All passes are alike, and two of them cancel.
    fn safe_moves(&self) -> MoveSet<B> {
        let (live, passes) = (&self.live, self.live.passes());
        let safe = MoveSet::on(live.blanks & !passes) - live.wanted_by(&live.links());
        match passes.members().next().filter(|_| passes.count() % 2 == 1 || passes == live.blanks) {
            Some(pass) => safe | MoveSet::only(move_id(pass, Letter::S)),
            None => safe,
        }
    }

    fn declines(&self) -> MoveSet<B> {
        let (live, links) = (&self.live, self.live.links());
        let takes = self.scoring.members().map(MoveSet::only);
        declines(
            MoveSet::on(live.blanks) - self.scoring,
            takes.map(|take| (take, live.completing(&links, take))),
        )
    }

    /// A letter also rules out its rival, so most sets are there for both.
    fn telling_sets(&self) -> [MoveSet<B>; FLAGS] {
        let (live, threats) = (&self.live, &self.threats);
        let (links, open) = (live.links(), live.open());
        let (gifts, large_gifts) = (live.wanted_by(&links), live.wanted_twice(&links));
        let (builders, large_builders) = (live.wanted_by(&open), live.wanted_twice(&open));
        let (unmined, doubles) = (live.wanted_by(&threats.unmined), live.wanted_twice(&live.ripe()));
        let unsafe_squares = MoveSet::on(gifts.with_both_letters());
        [
            self.scoring,
            self.scoring.rivals(),
            doubles,
            self.run.moves.rivals(),
            gifts,
            gifts.rivals(),
            large_gifts,
            large_gifts.rivals(),
            builders,
            builders.rivals(),
            large_builders,
            large_builders.rivals(),
            unmined,
            unmined.rivals(),
            threats.linkers,
            threats.closers,
            threats.closers.rivals(),
            threats.extenders,
            threats.extenders.rivals(),
            threats.trap_makers,
            threats.trap_makers.rivals(),
            // Moves that break a link to the minefield, the only link of a gift, or a link to a safe square.
            live.wanted_by(&live.touching(&links, self.mines)).rivals(),
            live.completing(&links, (gifts - large_gifts) & unsafe_squares).rivals(),
            live.completing(&links, gifts - unsafe_squares).rivals(),
            live.completing(&open, gifts.rivals()) - gifts,
            MoveSet::on(self.mines),
            MoveSet::on(threats.threatened),
            MoveSet::on(threats.core),
            MoveSet::on(live.passes()),
            MoveSet { s: B::EMPTY, o: live.blanks },
        ]
    }

    fn sizes(&self, run: &Run<B>) -> [f32; SIZES] {
        let worse_by = match self.early_sacrifice.filter(|_| self.scoring.is_empty()) {
            Some(cheapest) => run.worth.saturating_sub(cheapest.cost),
            None => self.run.worth.saturating_sub(run.worth),
        };
        let squares = run.moves.squares();
        let (swept, mines_swept) = (squares.count(), (squares & self.mines).count());
        [
            up_to(run.worth, 12),
            up_to(run.worth, 3),
            up_to(worse_by, 4),
            flag(self.live.can_decline(run)),
            up_to((self.mines & !squares).count(), 8),
            up_to(mines_swept, 4),
            parity(swept - mines_swept),
            parity(swept),
        ]
    }
}
