//! One thread's null-window search, which alternates between quiet states and runs of takes.
//! Only quiet states are kept in the table.

use super::layout::Layout;
use super::lookup::MOST_FAST_WORDS;
use super::order::Ranking;
use super::state::{COVERED, State};
use super::zugzwang::Core;
use crate::bits::{Bits, Cpu, Set};
use crate::search::exact::{Bounds, Fork, Key, Stop, Worker};
use crate::sos::structure::Moves;

/// Threads divide the moves of a state that has at least this many.
const FEWEST_MOVES_TO_SHARE: u32 = 22;
/// With more safe moves than this, looking at each would make a node outlast any time limit.
pub const MOST_MOVES_TO_RANK: usize = 128;

/// A safe move, and the key of the state after it.
#[derive(Clone, Copy, Debug)]
struct SafeMove {
    mv: u16,
    rank: i32,
    key: Key,
}

pub struct Prober<'a, const M: usize, const T: usize> {
    layout: &'a Layout<M, T>,
    cpu: Cpu,
    /// How the last probe reached its target, as far as is known: the move from a quiet state, or
    /// the scoring moves that the turn began with.
    answer: Set<M>,
    /// Room to rank the moves of one state.
    safe_moves: Vec<SafeMove>,
}

impl<'a, const M: usize, const T: usize> Prober<'a, M, T> {
    pub fn new(layout: &'a Layout<M, T>, cpu: Cpu) -> Self {
        Self { layout, cpu, answer: Set::EMPTY, safe_moves: Vec::with_capacity(Set::<M>::CAPACITY) }
    }

    /// A result of `target` or more is a lower bound on the value; a smaller one is an upper bound.
    #[inline(always)]
    pub fn probe(&mut self, worker: &mut Worker<'_>, state: &State<M, T>, target: i32) -> Result<i32, Stop> {
        self.probe_without(worker, state, target, Set::EMPTY)
    }

    /// Leaves out the scoring moves that have `failed` earlier in this turn, and so may be `COVERED`.
    #[inline(always)]
    fn probe_without(
        &mut self,
        worker: &mut Worker<'_>,
        state: &State<M, T>,
        target: i32,
        failed: Set<M>,
    ) -> Result<i32, Stop> {
        let cpu = self.cpu;
        if state.is_quiet() {
            Self::run(
                cpu,
                #[inline(always)]
                move || self.probe_quiet(worker, state, target),
            )
        } else {
            Self::run(
                cpu,
                #[inline(always)]
                move || self.probe_scoring(worker, state, target, failed),
            )
        }
    }

    /// Long sets gain too little from newer instructions to be compiled twice.
    #[inline(always)]
    fn run<R>(cpu: Cpu, work: impl FnOnce() -> R) -> R {
        if const { T <= MOST_FAST_WORDS } { cpu.run(work) } else { Cpu::portably(work) }
    }

    #[inline(always)]
    fn probe_quiet(
        &mut self,
        worker: &mut Worker<'_>,
        state: &State<M, T>,
        target: i32,
    ) -> Result<i32, Stop> {
        let (layout, table) = (self.layout, worker.table());
        self.answer = Set::EMPTY;
        let state = layout.simplified(*state);
        let key = layout.keys.of(&state);
        table.prefetch(key);
        let core = layout.core(&state);
        if core.triples.is_empty() {
            return Ok(0);
        }
        if !(0..=1).contains(&target) {
            let stake = layout.stake(&core);
            if let Some(bound) = (Bounds { lower: -stake, upper: stake }).answer(target) {
                return Ok(bound);
            }
        }
        let known = table.get(key);
        if let Some(bound) = known.answer(target) {
            return Ok(bound);
        }

        let (fork, before) = (
            Fork { key, target, large: state.moves.count() >= FEWEST_MOVES_TO_SHARE, joint_moves: 1 },
            worker.nodes(),
        );
        let (result, mv) = self.probe_moves(worker, &state, &core, fork)?;
        self.answer = mv.map_or(Set::EMPTY, Set::single);
        table.learn(key, known, target, result, worker.nodes() - before);
        Ok(result)
    }

    /// The result, and the move that reached the target if it is known.
    #[inline(always)]
    fn probe_moves(
        &mut self,
        worker: &mut Worker<'_>,
        state: &State<M, T>,
        core: &Core<M, T>,
        fork: Fork,
    ) -> Result<(i32, Option<usize>), Stop> {
        let (layout, table, target) = (self.layout, worker.table(), fork.target);
        let gifts = layout.moves_for(state, state.links);
        let (mut ranking, mut best, mut safe) = (Ranking::<M>::new(), COVERED, state.moves - gifts);
        if Set::<M>::CAPACITY > MOST_MOVES_TO_RANK && safe.count() > MOST_MOVES_TO_RANK as u32 {
            safe.into_iter().for_each(|mv| ranking.insert(mv, -(mv as i32)));
            safe = Set::EMPTY;
        }
        self.safe_moves.clear();
        for mv in safe {
            let after = layout.simplified(layout.play(state, mv));
            let key = layout.keys.of(&after);
            table.prefetch(key);
            self.safe_moves.push(SafeMove {
                mv: mv as u16,
                rank: layout.safe_rank(&after, core, target),
                key,
            });
        }
        for &SafeMove { mv, rank, key } in &self.safe_moves {
            match table.get(key).answer(1 - target) {
                Some(bound) if -bound >= target => return worker.visit().map(|()| (-bound, Some(mv.into()))),
                Some(bound) => best = best.max(-bound),
                None => ranking.insert(mv.into(), rank),
            }
        }
        let mut refuted = Set::EMPTY;
        let (result, mv) = self.probe_ranked(worker, state, fork, &ranking, &mut refuted)?;
        if result >= target {
            return Ok((result, mv));
        }

        let (losing, loss) = layout.losing_gifts(state, gifts, target);
        best = best.max(result).max(loss);
        ranking.clear();
        for mv in gifts - losing - refuted {
            ranking.insert(mv, layout.gift_rank(state, mv));
        }
        let (result, mv) = self.probe_ranked(worker, state, fork, &ranking, &mut refuted)?;
        Ok((best.max(result), mv))
    }

    #[inline(always)]
    fn probe_ranked(
        &mut self,
        worker: &mut Worker<'_>,
        state: &State<M, T>,
        fork: Fork,
        ranking: &Ranking<M>,
        refuted: &mut Set<M>,
    ) -> Result<(i32, Option<usize>), Stop> {
        let (layout, unpack) = (self.layout, Ranking::<M>::unpack);
        let (result, packed) = worker.first_reaching(
            fork,
            ranking.packed(),
            |packed| unpack(packed) as u32,
            #[inline(always)]
            |worker, packed| {
                let mv = unpack(packed);
                if refuted.contains(mv) {
                    return Ok(COVERED);
                }
                worker.visit()?;
                let after = layout.play(state, mv);
                let result = -self.probe(worker, &after, 1 - fork.target)?;
                if result < fork.target && !self.answer.is_empty() {
                    *refuted |= layout.refuted_with(state, mv, &after, self.answer);
                }
                Ok(result)
            },
        )?;
        Ok((result, packed.map(unpack)))
    }

    #[inline(always)]
    fn probe_scoring(
        &mut self,
        worker: &mut Worker<'_>,
        state: &State<M, T>,
        target: i32,
        failed: Set<M>,
    ) -> Result<i32, Stop> {
        let layout = self.layout;
        self.answer = Set::EMPTY;
        let scoring = layout.moves_for(state, state.ripe);
        let isolated = scoring - layout.moves_for(state, state.distant()).either_letter();
        if let Some(least) = layout.assured(state, isolated - scoring.rivals())
            && least >= target
        {
            return Ok(least);
        }
        if target > 2 {
            let most = layout.most_words(state);
            if most < target {
                return Ok(most);
            }
        }

        let mut failed = failed & state.moves;
        let mut untried = layout.takes(state, scoring, isolated) - failed;
        let mut best = COVERED;
        while let Some(mv) = layout.best_take(state, untried, isolated) {
            if !failed.is_empty() && !layout.turn_can_end(state, scoring, failed) {
                return Ok(best);
            }
            worker.visit()?;
            let (after, points) = (layout.play(state, mv), layout.points(state, mv));
            let result = points + self.probe_without(worker, &after, target - points, failed)?;
            if result >= target {
                self.answer = if after.is_quiet() { Set::EMPTY } else { self.answer } | Set::single(mv);
                return Ok(result);
            }
            best = best.max(result);
            failed.insert(mv);
            untried = untried - failed;
        }
        for mv in layout.declines(state, scoring, state.links) - scoring {
            worker.visit()?;
            best = best.max(-self.probe(worker, &layout.play(state, mv), 1 - target)?);
            if best >= target {
                break;
            }
        }
        self.answer = Set::EMPTY;
        Ok(best)
    }
}
