//! Play under a clock: the outcome first, then the margin, and short of a win the move that is hardest to answer.

use super::budget::{Budget, Spent};
use super::choice::Pick;
use super::exact::{Bounds, ProofStore};
use super::plan::{Distance, blind_pick};
use super::proof::Proof;
use super::root::{Root, SelectivePlayer};
use super::rules::{MoveId, POINT, whole_points};
use super::threads::Threads;
use super::trials::{Trial, Trials};

/// A position that looks too hard gets this many nodes, in case a kept table holds its proof.
const FAR_NODES: u64 = 4000;

/// What a player wants of the game.
#[derive(Clone, Copy, Debug)]
pub struct Stakes {
    /// The value that would draw it.
    pub draw: i32,
    /// Whether a lost game's margin may be given up for a better chance of a mistake.
    pub gambles: bool,
}

/// The best move that the budget allows, on a board with a move left.
pub fn choose<R: Root>(
    root: &R,
    store: &mut ProofStore,
    threads: &Threads,
    budget: Budget<'_>,
    stakes: Stakes,
) -> Pick {
    let (board, distance) = (root.board(), Distance::of(root, budget, threads));
    let blind = (distance >= Distance::Far).then(|| blind_pick(root, budget, threads)).flatten();
    let pick =
        blind.unwrap_or_else(|| root.player().choose(board, distance.for_player(root, budget), threads));
    let budget = match distance {
        Distance::Easy | Distance::Near => budget,
        Distance::Far => budget.at_most(FAR_NODES),
        Distance::Hopeless => return pick,
    };
    let Ok(trials) = Trials::of(root, board, Some(pick.mv), budget) else { return pick };
    let proof = Proof::new(root, store, threads, budget);
    let mut turn = Turn { root, proof, trials, budget, hardest: None };
    // Whatever was proven before the budget ended is kept in `turn`.
    let _ = turn.think(stakes, whole_points(pick.value));

    let chosen = turn.hardest.map_or_else(|| turn.trials.leader(stakes.draw), |place| &turn.trials.0[place]);
    let Bounds { lower, upper } = chosen.bounds;
    let value = pick.value.clamp(lower * POINT, upper * POINT);
    Pick { mv: chosen.mv, value, exact: lower == turn.trials.bounds().upper }
}

struct Turn<'a, R: Root> {
    root: &'a R,
    proof: Proof<'a, R>,
    trials: Trials<R::Board>,
    budget: Budget<'a>,
    /// The place of a move that is played for the mistakes that it invites.
    hardest: Option<usize>,
}

impl<R: Root> Turn<'_, R> {
    fn think(&mut self, Stakes { draw, gambles }: Stakes, guess: i32) -> Result<(), Spent> {
        self.trials.prove_outcome(&mut self.proof, (draw, guess), self.budget)?;
        if gambles && self.trials.bounds().upper < draw {
            self.find_hardest(Bounds::UNKNOWN.lower, draw - 1)?;
            if self.hardest.is_some() {
                return Ok(());
            }
        }
        let value = self.trials.prove_value(&mut self.proof, guess, self.budget)?;
        if value == draw {
            self.lay_trap(value)?;
        }
        if value <= draw {
            self.find_hardest(value, if value == draw { draw } else { draw - 1 })?;
        }
        Ok(())
    }

    /// A trap may be sprung many moves later, so it is worth laying even if the first reply is easy.
    fn lay_trap(&mut self, value: i32) -> Result<(), Spent> {
        for trap in self.root.player().trap_moves(self.root.board()) {
            if let Some(place) = self.place_of(trap)
                && self.trials.0[place].reaches(&mut self.proof, value, self.budget)?
            {
                self.hardest = Some(place);
                break;
            }
        }
        Ok(())
    }

    fn place_of(&self, mv: MoveId) -> Option<usize> {
        self.trials.0.iter().position(|trial| trial.mv == mv)
    }

    /// Among the moves worth at least `least`, finds the one after which the most replies look better
    /// than the first right one. A reply is right if it holds us to `held`.
    fn find_hardest(&mut self, least: i32, held: i32) -> Result<(), Spent> {
        let mut most = 0;
        for (place, trial) in self.trials.0.iter_mut().enumerate() {
            let Trial { after, gain, bounds, .. } = *trial;
            if gain.0 > 0 || bounds.upper < least {
                continue;
            }
            let mut replies = Trials::of(self.root, &after, None, self.budget)?;
            let mistakes = replies.first_reaching(&mut self.proof, -held, self.budget)?.unwrap_or(0);
            if mistakes > most && trial.reaches(&mut self.proof, least, self.budget)? {
                (most, self.hardest) = (mistakes, Some(place));
            }
        }
        Ok(())
    }
}
