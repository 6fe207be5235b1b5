//! The value of every move of a root: proven where the budget allows, and otherwise estimated.

use super::budget::{Budget, Spent};
use super::evaluator::Evaluator;
use super::exact::{Bounds, Prover};
use super::goal::Goal;
use super::proof::Proof;
use super::root::{Root, SelectivePlayer};
use super::rules::{Gain, MoveId, POINT, Rules, whole_points};
use super::solution::Value;
use super::threads::Threads;

struct Known {
    mv: MoveId,
    bounds: Bounds,
    /// In units of [`POINT`].
    estimate: Option<i32>,
}

/// Each step pays a node for a move before it makes it, and so also minds the clock.
pub struct MoveValues<'a, R> {
    root: &'a R,
    goal: Goal,
    moves: Vec<Known>,
}

impl<'a, R: Root> MoveValues<'a, R> {
    /// Holds no moves unless they are `wanted`.
    pub fn new(root: &'a R, goal: Goal, wanted: bool) -> Self {
        if !wanted {
            return Self { root, goal, moves: Vec::new() };
        }
        let reach = root.rules().reach(root.board());
        let unknown = |mv| Known { mv, bounds: Bounds { lower: -reach, upper: reach }, estimate: None };
        Self { root, goal, moves: root.rules().moves(root.board()).map(unknown).collect() }
    }

    /// Takes over the `bounds` of an earlier solve, which has them for every move or for none.
    pub fn recall(&mut self, bounds: &[(MoveId, Bounds)]) {
        if !bounds.is_empty() {
            self.moves = bounds.iter().map(|&(mv, bounds)| Known { mv, bounds, estimate: None }).collect();
        }
    }

    pub fn bounds(&self) -> Vec<(MoveId, Bounds)> {
        self.moves.iter().map(|known| (known.mv, known.bounds)).collect()
    }

    /// Takes in the root's value: no move is worth more, and `best` is worth its lower bound.
    pub fn learn(&mut self, value: Value, best: Option<MoveId>) {
        for known in &mut self.moves {
            known.bounds.upper = known.bounds.upper.min(value.upper);
            if Some(known.mv) == best {
                known.bounds.lower = known.bounds.lower.max(value.lower);
            }
        }
    }

    /// Proves the open moves in turn, probing outwards from `guess`.
    pub fn prove<'b>(
        &mut self,
        proof: &mut Proof<'b, R>,
        budget: Budget<'b>,
        guess: i32,
    ) -> Result<(), Spent> {
        for known in self.moves.iter_mut().filter(|known| !self.goal.is_met(known.bounds)) {
            let (after, gain) = made(self.root, known.mv, budget)?;
            let (given, own) = (ordered(known.bounds, |value| gain.rest(value)), proof.prover.bounds(&after));
            let (goal, mut rest, mut guess) = (self.goal.after(gain), given.within(own), gain.target(guess));
            loop {
                known.bounds = ordered(rest, |value| gain.value(value));
                if goal.is_met(rest) {
                    break;
                }
                guess = proof.with_budget(budget).narrow_once(&after, &mut rest, goal.target(guess))?;
            }
        }
        Ok(())
    }

    /// Gives the moves that have neither a value nor an estimate one without search.
    pub fn evaluate(&mut self, budget: Budget<'_>) {
        let lacks_estimate =
            |known: &Known| known.bounds.lower < known.bounds.upper && known.estimate.is_none();
        for known in self.moves.iter_mut().filter(|known| lacks_estimate(known)) {
            let Ok((after, gain)) = made(self.root, known.mv, budget) else { return };
            known.estimate = Some(Gain(gain.0 * POINT).value(self.root.evaluator().evaluate(&after)));
        }
    }

    /// Has the player look behind each open move, with an equal part of the budget.
    pub fn search(&mut self, budget: Budget<'_>, threads: &Threads) {
        let open = Vec::from_iter(self.moves.iter_mut().filter(|known| !self.goal.is_met(known.bounds)));
        for (left, known) in (1..=open.len()).rev().zip(open) {
            let Ok((after, gain)) = made(self.root, known.mv, budget) else { return };
            if self.root.rules().moves_left(&after) > 0 {
                let pick = self.root.player().choose(&after, budget.share(1.0 / left as f64), threads);
                known.estimate = Some(Gain(gain.0 * POINT).value(pick.value));
            }
        }
    }

    /// The root had the deepest search, so its estimate is that of `best`, and no other is higher.
    pub fn finish(&mut self, value: Value, best: Option<MoveId>) -> Vec<(MoveId, Value)> {
        self.learn(value, best);
        let finished = |&Known { mv, bounds, estimate }| {
            let own = estimate.filter(|_| Some(mv) != best).map_or(value.estimate, whole_points);
            (mv, Value::new(bounds, own.min(value.estimate)))
        };
        self.moves.iter().map(finished).collect()
    }
}

fn made<R: Root>(root: &R, mv: MoveId, budget: Budget<'_>) -> Result<(R::Board, Gain), Spent> {
    budget.meter().visit()?;
    let (after, points) = root.rules().play(root.board(), mv);
    Ok((after, Gain(points)))
}

/// Bounds on the other side of a move, which may have changed their order.
fn ordered(bounds: Bounds, convert: impl Fn(i32) -> i32) -> Bounds {
    let (one, other) = (convert(bounds.lower), convert(bounds.upper));
    Bounds { lower: one.min(other), upper: one.max(other) }
}
