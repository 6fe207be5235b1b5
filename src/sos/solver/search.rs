//! One thread's null-window search, which alternates between quiet states and runs of takes.
//! Only quiet states are kept in the table.

use super::children::{Child, Node};
use super::layout::Layout;
use super::lookahead;
use super::lookup::MOST_FAST_WORDS;
use super::order::Ranking;
use super::state::{COVERED, State};
use super::zugzwang::Core;
use crate::bits::{Bits, Cpu, Set};
use crate::search::exact::{Bounds, Fork, Stop, Worker};

/// Threads divide the moves of a state that has at least this many.
const FEWEST_MOVES_TO_SHARE: u32 = 22;

/// What a quiet state hands down to the states that follow it.
#[derive(Clone, Copy)]
pub struct Above<const T: usize> {
    /// Holds the triples of every later core.
    pub core: Set<T>,
    pub stake: i32,
}

impl<const T: usize> Above<T> {
    fn nothing() -> Self {
        Self { core: !Set::EMPTY, stake: Bounds::UNKNOWN.upper }
    }
}

/// What a node's siblings suggest about it. Only speed depends on this.
#[derive(Clone, Copy)]
struct Hunch<const M: usize> {
    /// The moves that have refuted them.
    hints: Set<M>,
    /// Whether it is expected to reach its target.
    likely: bool,
}

pub struct Prober<'a, const M: usize, const T: usize> {
    pub(super) layout: &'a Layout<M, T>,
    cpu: Cpu,
    /// How the last probe reached its target, as far as is known: the move from a quiet state, or
    /// the scoring moves that the turn began with.
    pub(super) answer: Set<M>,
    /// The safe moves of every quiet state from the root to here.
    pub(super) children: Vec<Child<M, T>>,
}

impl<'a, const M: usize, const T: usize> Prober<'a, M, T> {
    pub fn new(layout: &'a Layout<M, T>, cpu: Cpu) -> Self {
        Self { layout, cpu, answer: Set::EMPTY, children: Vec::new() }
    }

    /// A result of `target` or more is a lower bound on the value; a smaller one is an upper bound.
    pub fn probe_root(
        &mut self,
        worker: &mut Worker<'_>,
        state: &State<M, T>,
        target: i32,
    ) -> Result<i32, Stop> {
        self.probe(worker, state, target, &Above::nothing(), Set::EMPTY)
    }

    /// Leaves out the scoring moves that have `failed` earlier in this turn, and so may be `COVERED`.
    #[inline(always)]
    pub(super) fn probe(
        &mut self,
        worker: &mut Worker<'_>,
        state: &State<M, T>,
        target: i32,
        above: &Above<T>,
        failed: Set<M>,
    ) -> Result<i32, Stop> {
        let cpu = self.cpu;
        if state.is_quiet() {
            Self::run(
                cpu,
                #[inline(always)]
                move || self.probe_quiet(worker, state, target, above),
            )
        } else {
            Self::run(
                cpu,
                #[inline(always)]
                move || self.probe_scoring(worker, state, target, above, failed),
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
        above: &Above<T>,
    ) -> Result<i32, Stop> {
        let node = Node::of(self.layout, *state);
        worker.table().prefetch(node.key);
        let core = self.layout.core_within(&node.state, above.core);
        self.probe_node(worker, &node, &core, target, Hunch { hints: Set::EMPTY, likely: true })
    }

    #[inline(always)]
    fn probe_node(
        &mut self,
        worker: &mut Worker<'_>,
        node: &Node<M, T>,
        core: &Core<M, T>,
        target: i32,
        hunch: Hunch<M>,
    ) -> Result<i32, Stop> {
        let (cpu, table, stake) = (self.cpu, worker.table(), self.layout.stake(core));
        self.answer = Set::EMPTY;
        if let Some(bound) = (Bounds { lower: -stake, upper: stake }).answer(target) {
            return Ok(bound);
        }
        let known = table.get(node.key);
        if let Some(bound) = known.answer(target) {
            return Ok(bound);
        }
        let large = node.state.moves.count() >= FEWEST_MOVES_TO_SHARE;
        let (fork, above) =
            (Fork { key: node.key, target, large, joint_moves: 1 }, Above { core: core.triples, stake });
        let (before, first_child) = (worker.nodes(), self.children.len());
        let outcome = Self::run(
            cpu,
            #[inline(always)]
            || self.expand(worker, &node.state, &above, fork, hunch),
        );
        self.children.truncate(first_child);
        let (result, mv) = outcome?;
        self.answer = mv.map_or(Set::EMPTY, Set::single);
        table.learn(node.key, known, target, result, worker.nodes() - before);
        Ok(result)
    }

    /// The result, and the move that reached the target if it is known.
    #[inline(always)]
    fn expand(
        &mut self,
        worker: &mut Worker<'_>,
        state: &State<M, T>,
        above: &Above<T>,
        fork: Fork,
        hunch: Hunch<M>,
    ) -> Result<(i32, Option<usize>), Stop> {
        let (layout, target) = (self.layout, fork.target);
        if let Some(rest) = layout.without_pure_groups(state) {
            return Ok((self.probe(worker, &rest, target, above, Set::EMPTY)?, None));
        }
        let gifts = layout.moves_for(state, state.links);
        let (mut ranking, first_child) = (Ranking::<M>::new(), self.children.len());
        let (mut best, mv) = self.add_children(
            worker.table(),
            state,
            state.moves - gifts,
            above.core,
            target,
            hunch.hints,
            &mut ranking,
        );
        if best >= target {
            return worker.visit().map(|()| (best, mv));
        }

        if lookahead::pays(state.moves.blanks().count(), hunch.likely) {
            let (cpu, ranking) = (self.cpu, &mut ranking);
            Self::run(
                cpu,
                #[inline(always)]
                || self.put_nearly_proven_first(worker, first_child, target, ranking),
            )?;
        }

        let (mut refuted, mut next) = (Set::EMPTY, Hunch { hints: Set::EMPTY, likely: !hunch.likely });
        let (result, mv) = ranking.first_reaching(
            worker,
            fork,
            #[inline(always)]
            |worker, mv, index| {
                if refuted.contains(mv) {
                    return Ok(COVERED);
                }
                worker.visit()?;
                let result = -match self.children.get(first_child + index).copied() {
                    Some(Child { node, core, .. }) => {
                        self.probe_node(worker, &node, &core, 1 - target, next)?
                    }
                    None => self.probe(worker, &layout.play(state, mv), 1 - target, above, Set::EMPTY)?,
                };
                // Once the first move has failed, the rest are expected to fail too.
                next = Hunch { hints: next.hints | self.answer, likely: true };
                refuted |= layout.refuted_with(state, mv, self.answer);
                Ok(result)
            },
        )?;
        best = best.max(result);
        if best >= target || gifts.is_empty() {
            return Ok((best, mv));
        }
        // The opponent takes a point, and then loses no more than the stake.
        if above.stake <= target {
            return Ok((best.max(above.stake - 1), None));
        }

        let (losing, loss) = layout.losing_gifts(state, gifts, target);
        ranking.clear();
        for mv in gifts - losing - refuted {
            ranking.insert(mv, 0, layout.gift_rank(state, mv));
        }
        let (result, mv) = ranking.first_reaching(
            worker,
            fork,
            #[inline(always)]
            |worker, mv, _| {
                if refuted.contains(mv) {
                    return Ok(COVERED);
                }
                worker.visit()?;
                let result = -self.probe(worker, &layout.play(state, mv), 1 - target, above, Set::EMPTY)?;
                if !self.answer.is_empty() {
                    refuted |= layout.gifts_like(state, mv, self.answer);
                }
                Ok(result)
            },
        )?;
        Ok((best.max(loss).max(result), mv))
    }
}
