//! The moves of one position, put to the proof one after another.
//!
//! Refuting a move needs one reply, and proving it needs them all. So the move that is on trial when the
//! time ends is likelier than any other to be right, and what an unfinished proof has learned is not lost.

use std::cmp::Reverse;

use super::budget::{Budget, Spent};
use super::evaluator::Evaluator;
use super::exact::Bounds;
use super::proof::Proof;
use super::root::{Root, SelectivePlayer};
use super::rules::{Gain, MoveId, POINT, Rules};

/// Every move first gets this many nodes, in case the table holds its proof.
const RECALL_NODES: u64 = 16;

#[derive(Clone, Copy)]
pub struct Trial<Board> {
    pub mv: MoveId,
    pub after: Board,
    pub gain: Gain,
    /// On the move's value.
    pub bounds: Bounds,
}

impl<Board: Copy> Trial<Board> {
    pub fn reaches<R: Root<Board = Board>>(
        &mut self,
        proof: &mut Proof<'_, R>,
        target: i32,
        budget: Budget<'_>,
    ) -> Result<bool, Spent> {
        if self.bounds.answer(target).is_none() {
            let rest = proof.bound(&self.after, self.gain.target(target), budget)?;
            self.bounds.learn(target, self.gain.value(rest));
        }
        Ok(self.bounds.lower >= target)
    }
}

/// From the most promising move to the least. There is at least one.
pub struct Trials<Board>(pub Vec<Trial<Board>>);

impl<Board: Copy> Trials<Board> {
    /// The `favourite`, then the moves that the player finds likely, then the others by their estimates.
    pub fn of<R: Root<Board = Board>>(
        root: &R,
        board: &Board,
        favourite: Option<MoveId>,
        budget: Budget<'_>,
    ) -> Result<Self, Spent> {
        let (mut meter, evaluator) = (budget.meter(), root.evaluator());
        let (reach, mut trials, mut order) = (root.rules().reach(board), Vec::new(), Vec::new());
        let likely = Vec::from_iter(favourite.into_iter().chain(root.player().likely_moves(board)));
        for mv in root.rules().moves(board) {
            meter.visit()?;
            let (after, points) = root.rules().play(board, mv);
            let estimate = Gain(points * POINT).value(evaluator.evaluate(&after));
            order.push(Reverse((
                likely.iter().position(|&other| other == mv).map(Reverse),
                estimate,
                evaluator.rank(board, mv),
                Reverse(trials.len()),
            )));
            trials.push(Trial {
                mv,
                after,
                gain: Gain(points),
                bounds: Bounds { lower: -reach, upper: reach },
            });
        }
        order.sort_unstable();
        Ok(Self(order.into_iter().map(|Reverse((.., Reverse(index)))| trials[index]).collect()))
    }

    /// What the trials have proven of the position's value.
    pub fn bounds(&self) -> Bounds {
        let highest = |bound: fn(&Trial<Board>) -> i32| self.0.iter().map(bound).max().unwrap_or(0);
        Bounds { lower: highest(|trial| trial.bounds.lower), upper: highest(|trial| trial.bounds.upper) }
    }

    /// The move to play: a proven win or draw, else the first that may still win, or draw, or lose least.
    pub fn leader(&self, draw: i32) -> &Trial<Board> {
        let is_decided = self.bounds().upper < draw;
        let standing = |trial: &&Trial<Board>| match trial.bounds {
            Bounds { lower, .. } if lower >= draw || is_decided && lower > self.floor() => (true, lower),
            Bounds { upper, .. } => (false, upper.min(draw + 1)),
        };
        self.0.iter().rev().max_by_key(standing).expect("a move is left")
    }

    fn floor(&self) -> i32 {
        self.0.iter().map(|trial| trial.bounds.lower).min().unwrap_or(0)
    }

    /// Proves who wins, where a value of `draw` draws. It tries for a win unless the `guess` is a loss.
    pub fn prove_outcome<R: Root<Board = Board>>(
        &mut self,
        proof: &mut Proof<'_, R>,
        (draw, guess): (i32, i32),
        budget: Budget<'_>,
    ) -> Result<(), Spent> {
        if guess < draw && !self.any_reaches(proof, draw, budget)? {
            return Ok(());
        }
        if !self.any_reaches(proof, draw + 1, budget)? {
            self.any_reaches(proof, draw, budget)?;
        }
        Ok(())
    }

    /// Closes the bounds on the value, from the side that has been searched.
    pub fn prove_value<R: Root<Board = Board>>(
        &mut self,
        proof: &mut Proof<'_, R>,
        mut guess: i32,
        budget: Budget<'_>,
    ) -> Result<i32, Spent> {
        while let Bounds { lower, upper } = self.bounds()
            && lower < upper
        {
            guess = guess.clamp(lower + 1, upper);
            self.any_reaches(proof, guess, budget)?;
        }
        Ok(self.bounds().lower)
    }

    fn any_reaches<R: Root<Board = Board>>(
        &mut self,
        proof: &mut Proof<'_, R>,
        target: i32,
        budget: Budget<'_>,
    ) -> Result<bool, Spent> {
        if self.bounds().lower >= target {
            return Ok(true);
        }
        for trial in &mut self.0 {
            match trial.reaches(proof, target, budget.at_most(RECALL_NODES)) {
                Ok(true) => return Ok(true),
                Err(Spent) if budget.is_spent() => return Err(Spent),
                _ => {}
            }
        }
        Ok(self.first_reaching(proof, target, budget)?.is_some())
    }

    /// The place of the first move that reaches `target`.
    pub fn first_reaching<R: Root<Board = Board>>(
        &mut self,
        proof: &mut Proof<'_, R>,
        target: i32,
        budget: Budget<'_>,
    ) -> Result<Option<usize>, Spent> {
        for (place, trial) in self.0.iter_mut().enumerate() {
            if trial.reaches(proof, target, budget)? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::{Bounds, Gain, Trial, Trials};

    /// The place of the move to play, where 0 draws and no value is beyond 9.
    fn leader(bounds: &[(i32, i32)]) -> u16 {
        let trial =
            |(mv, &(lower, upper))| Trial { mv, after: (), gain: Gain(0), bounds: Bounds { lower, upper } };
        Trials((0..).zip(bounds).map(trial).collect()).leader(0).mv
    }

    #[test]
    fn the_first_move_that_is_not_refuted_leads() {
        assert_eq!(leader(&[(-9, 9), (-9, 9)]), 0);
        assert_eq!(leader(&[(-9, -1), (-9, 0), (-9, 3), (-9, 9)]), 2);
        assert_eq!(leader(&[(-9, -1), (-9, 0), (-9, 0)]), 1);
        assert_eq!(leader(&[(-1, -1), (-9, 9)]), 1);
    }

    #[test]
    fn a_proof_leads_over_a_hope() {
        assert_eq!(leader(&[(-9, 9), (1, 9), (3, 9)]), 2);
        assert_eq!(leader(&[(-9, 9), (0, 0)]), 1);
        assert_eq!(leader(&[(-9, -1), (-5, -3), (-3, -3)]), 2);
    }
}
