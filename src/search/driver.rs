//! The driver, which divides a budget between a game's prover and its selective player.
//!
//! It has three steps, and [`policy`] says how much each one gets:
//!
//! 1. The prover tries the whole position, exactly as it would without a limit.
//! 2. The player chooses a move by estimates.
//! 3. The prover takes the moves one by one for the outcome, the player's first, and then proves the margin.

mod forecast;
mod goal;
mod play;
mod policy;
mod proof;
mod root_moves;
mod solve;

pub use goal::drawing_value;
pub use play::{lowest_best_move, play};
pub use policy::{Task, time_for_move};
pub use root_moves::RootMoves;
#[cfg(feature = "cli")]
pub use solve::is_answered;
pub use solve::{Saving, solve};

use super::choice::Pick;
use super::exact::{ProofStore, Prover};
use super::root::Root;
use super::rules::whole_points;
use super::runtime::budget::{Budget, Spent};
use super::runtime::threads::Threads;
use forecast::Forecast;
use goal::Goal;
use proof::Proof;

/// What a caller wants of the driver.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub task: Task,
    /// The value that would draw the game.
    pub draw: i32,
    /// Chooses among moves that look equally good. Without it, the lowest is taken.
    pub seed: Option<u64>,
}

struct Driver<'a, R: Root> {
    root: &'a R,
    proof: Proof<'a, R>,
    settings: Settings,
    moves: RootMoves,
    /// Where the probes of the value start.
    guess: i32,
    /// The player's choice, once it has been asked.
    pick: Option<Pick>,
}

impl<'a, R: Root> Driver<'a, R> {
    fn new(root: &'a R, store: &'a mut ProofStore, threads: &'a Threads, settings: Settings) -> Self {
        let proof = Proof::new(root, store, threads);
        let mut moves = RootMoves::of(root, root.board(), settings.seed);
        moves.narrow(proof.prover.bounds(root.board()));
        let guess = proof.prover.first_guess(root.board());
        Self { root, proof, settings, moves, guess, pick: None }
    }

    /// Probes the whole position within `share`. A new lower bound is of no use without a move that
    /// reaches it, so finding that move may draw on all of the `budget`.
    fn prove(&mut self, goal: Goal, share: Budget<'_>, budget: Budget<'_>) -> Result<(), Spent> {
        let (board, moves) = (self.root.board(), &mut self.moves);
        goal.narrow(moves.proven(), self.guess, |target| {
            if moves.bounds.answer(target).is_none() {
                let (mut bounds, forecast) = (moves.bounds, self.proof.forecast);
                forecast.inspect(|forecast| forecast.start_probe(goal, bounds, target));
                let probe = || self.proof.probe(board, target, share);
                bounds.learn(target, Forecast::follow(forecast, (0, 1), probe)?);
                moves.narrow(bounds);
            }
            if moves.bounds.lower >= target {
                self.proof.find_best(board, moves, budget)?;
            }
            Ok(moves.proven())
        })
    }

    /// Puts the player's move first, where it is shown or played unless it is refuted.
    fn follow(&mut self, pick: Pick) {
        self.moves.put_first(&[pick.mv]);
        self.pick = Some(pick);
    }

    /// Refuting a move needs one reply, and proving it needs them all. So when the budget ends, the
    /// move that is being tried is likelier than any other to be right. `whole` is the goal beyond this step.
    fn prove_outcome(&mut self, whole: Goal, budget: Budget<'_>) -> Result<(), Spent> {
        let (board, moves) = (self.root.board(), &mut self.moves);
        let goal = Goal::Outcome { draw: self.settings.draw };
        if goal.is_met(moves.proven()) {
            return Ok(());
        }
        self.proof.sort(board, moves, self.pick.map(|pick| pick.mv), budget)?;
        // It tries for a win unless the player expects a loss.
        let guess = self.pick.map_or(0, |pick| whole_points(pick.value)) + 1;
        goal.narrow(moves.proven(), guess, |target| {
            self.proof.forecast.inspect(|forecast| forecast.start_probe(whole, moves.bounds, target));
            self.proof.try_in_turn(board, moves, target, budget)?;
            Ok(moves.proven())
        })
    }
}
