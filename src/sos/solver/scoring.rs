//! The search of a turn in which the mover can score.

use super::prober::{Above, Prober};
use super::state::{COVERED, State};
use crate::bits::{Bits, Set};
use crate::search::exact::{Stop, Worker};
use crate::sos::structure::Moves;

impl<const M: usize, const T: usize> Prober<'_, M, T> {
    #[inline(always)]
    pub(super) fn probe_scoring(
        &mut self,
        worker: &mut Worker<'_>,
        state: &State<M, T>,
        target: i32,
        above: &Above<T>,
        failed: Set<M>,
    ) -> Result<i32, Stop> {
        let layout = self.layout;
        self.answer = Set::EMPTY;
        let scoring = layout.moves_for(state, state.ripe);
        if let Some(least) = layout.sure_points(state, scoring, target + above.swing) {
            return Ok(least - above.swing);
        }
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
            let result = points + self.probe(worker, &after, target - points, above, failed)?;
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
            best = best.max(-self.probe(worker, &layout.play(state, mv), 1 - target, above, Set::EMPTY)?);
            if best >= target {
                break;
            }
        }
        self.answer = Set::EMPTY;
        Ok(best)
    }
}
