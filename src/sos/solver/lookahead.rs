//! The order of a large node's children, by how much of each one's proof the table already holds.

use super::order::Ranking;
use super::prober::{Child, Prober, Question};
use super::weights::LOOKAHEAD;
use crate::bits::Bits;
use crate::search::exact::{Stop, Worker};

/// Only this many of the first children are weighed.
const CANDIDATES: usize = 4;

/// The costs of the later children, and of one that is known to fall short.
const UNWEIGHED: i32 = 1 << 19;
const HOPELESS: i32 = 1 << 20;

/// As in Dots and Boxes. Past the upper limit no solve ends, and a node would only take longer.
#[inline(always)]
pub fn pays(blanks: u32, likely: bool) -> bool {
    (if likely { 16 } else { 18 }..=48).contains(&blanks)
}

impl<const M: usize, const T: usize> Prober<'_, M, T> {
    #[inline(always)]
    pub(super) fn put_nearly_proven_first(
        &mut self,
        worker: &mut Worker<'_>,
        first_child: usize,
        target: i32,
        ranking: &mut Ranking<M>,
    ) -> Result<(), Stop> {
        let (end, [per_place, per_reply, per_gift]) = (self.children.len(), LOOKAHEAD.get().map(i32::from));
        let (before, mut replies) = (std::mem::replace(ranking, Ranking::new()), Ranking::new());
        for (place, (mv, index)) in before.moves().enumerate() {
            let mut cost = UNWEIGHED;
            if place < CANDIDATES
                && let Some(&Child { node, core, .. }) = self.children.get(first_child + index)
            {
                let state = &node.state;
                let gifts = self.layout.moves_for(state, state.links);
                replies.clear();
                let (best, _) = self.add_children(
                    worker,
                    state,
                    state.moves - gifts,
                    core.triples,
                    Question::new(1 - target),
                    &mut replies,
                )?;
                self.children.truncate(end);
                cost = match -best < target {
                    true => HOPELESS,
                    false => per_reply * replies.moves().len() as i32 + per_gift * gifts.count() as i32,
                };
            }
            ranking.insert(mv, index, -cost - per_place * place as i32);
        }
        Ok(())
    }
}
