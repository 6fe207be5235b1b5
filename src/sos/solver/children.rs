//! The states one safe move away, and what the table already knows of them.

use std::hint::select_unpredictable;

use super::layout::Layout;
use super::order::Ranking;
use super::search::Prober;
use super::state::{COVERED, State};
use super::zugzwang::Core;
use crate::bits::{Bits, Set};
use crate::search::exact::{Bounds, Buckets, Key};

/// With more safe moves than this, looking at each would make a node outlast any time limit.
pub const MOST_MOVES_TO_RANK: usize = 128;

/// A quiet state that has forgotten what it can, and its key.
#[derive(Clone, Copy)]
pub struct Node<const M: usize, const T: usize> {
    pub state: State<M, T>,
    pub key: Key,
}

impl<const M: usize, const T: usize> Node<M, T> {
    #[inline(always)]
    pub fn of(layout: &Layout<M, T>, quiet: State<M, T>) -> Self {
        let state = layout.simplified(quiet);
        Self { state, key: layout.keys.of(&state) }
    }
}

#[derive(Clone, Copy)]
pub struct Child<const M: usize, const T: usize> {
    mv: u16,
    pub node: Node<M, T>,
    /// Found only if the table leaves the child open.
    pub core: Core<M, T>,
}

impl<const M: usize, const T: usize> Prober<'_, M, T> {
    /// Ranks the `safe` moves that need a search, and returns the highest result of the others. One
    /// that reaches the target comes with its move.
    #[inline(always)]
    pub(super) fn add_children(
        &mut self,
        table: Buckets<'_>,
        state: &State<M, T>,
        safe: Set<M>,
        core_above: Set<T>,
        target: i32,
        hints: Set<M>,
        ranking: &mut Ranking<M>,
    ) -> (i32, Option<usize>) {
        let (layout, first) = (self.layout, self.children.len());
        if Set::<M>::CAPACITY > MOST_MOVES_TO_RANK && safe.count() > MOST_MOVES_TO_RANK as u32 {
            safe.into_iter().for_each(|mv| ranking.insert(mv, 0, -(mv as i32)));
            return (COVERED, None);
        }
        for mv in safe {
            let node = Node::of(layout, layout.play(state, mv));
            table.prefetch(node.key);
            self.children.push(Child { mv: mv as u16, node, core: Core::EMPTY });
        }
        let (children, mut open, mut best) = (&mut self.children[first..], Set::<M>::EMPTY, COVERED);
        for (index, child) in children.iter().enumerate() {
            let Bounds { lower, upper } = table.get(child.node.key);
            if -upper >= target {
                return (-upper, Some(child.mv.into()));
            }
            best = best.max(select_unpredictable(-lower < target, -lower, COVERED));
            open.0[index / 64 % M] |= u64::from(-lower >= target) << (index % 64);
        }
        for index in open {
            let Child { mv, node, core } = &mut children[index];
            let mv = usize::from(*mv);
            *core = layout.core_within(&node.state, core_above);
            match core.triples.is_empty() {
                true if target <= 0 => return (0, Some(mv)),
                true => best = best.max(0),
                false => {
                    ranking.insert(mv, index, layout.safe_rank(&node.state, core, target, hints.contains(mv)))
                }
            }
        }
        (best, None)
    }
}
