//! The states one safe move away, and what the table already knows of them.

use std::hint::select_unpredictable;

use super::order::Ranking;
use super::prober::{Child, Node, Prober, Question};
use super::state::{COVERED, State};
use super::zugzwang::Core;
use crate::bits::{Bits, Set};
use crate::search::exact::{Bounds, Stop, Worker};

/// With more safe moves than this, looking at each would make a node outlast any time limit.
pub const MOST_MOVES_TO_RANK: usize = 128;

impl<const M: usize, const T: usize> Prober<'_, M, T> {
    /// Ranks the `safe` moves that need a search, and returns the highest result of the others. One
    /// that reaches the target comes with its move. Each child is paid for here, searched or not.
    #[inline(always)]
    pub(super) fn add_children(
        &mut self,
        worker: &mut Worker<'_>,
        state: &State<M, T>,
        safe: Set<M>,
        core_above: Set<T>,
        Question { target, hints, .. }: Question<M>,
        ranking: &mut Ranking<M>,
    ) -> Result<(i32, Option<usize>), Stop> {
        let (layout, table, first) = (self.layout, worker.table(), self.children.len());
        if Set::<M>::CAPACITY > MOST_MOVES_TO_RANK && safe.count() > MOST_MOVES_TO_RANK as u32 {
            safe.into_iter().for_each(|mv| ranking.insert(mv, 0, -(mv as i32)));
            return Ok((COVERED, None));
        }
        for mv in safe {
            worker.visit()?;
            let node = Node::of(layout, layout.play(state, mv));
            table.prefetch(node.key);
            self.children.push(Child { mv: mv as u16, node, core: Core::EMPTY });
        }
        let (children, mut open, mut best) = (&mut self.children[first..], Set::<M>::EMPTY, COVERED);
        for (index, child) in children.iter().enumerate() {
            let Bounds { lower, upper } = table.get(child.node.key);
            if -upper >= target {
                return Ok((-upper, Some(child.mv.into())));
            }
            best = best.max(select_unpredictable(-lower < target, -lower, COVERED));
            open.0[index / 64 % M] |= u64::from(-lower >= target) << (index % 64);
        }
        for index in open {
            let Child { mv, node, core } = &mut children[index];
            let mv = usize::from(*mv);
            *core = layout.core_within(&node.state, core_above);
            match core.triples.is_empty() {
                true if target <= 0 => return Ok((0, Some(mv))),
                true => best = best.max(0),
                false => {
                    ranking.insert(mv, index, layout.safe_rank(&node.state, core, target, hints.contains(mv)))
                }
            }
        }
        Ok((best, None))
    }
}
