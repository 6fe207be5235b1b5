//! The plan of a solve: the value and a best move, an estimate if the limits come first, then detail.

use std::time::Duration;

use super::budget::{Budget, Spent};
use super::choice::Pick;
use super::exact::{Bounds, ProofStore, Prover};
use super::player::may_solve;
use super::proof::Proof;
use super::root::{Root, SelectivePlayer};
use super::rules::{Gain, MoveId, POINT, Rules};
use super::solution::{Detail, Solution, Value};
use super::threads::Threads;

/// Most positions are easy, so under a limit the solver has a first try before any estimate is made.
const FIRST_TRY_SHARE: f64 = 0.1;
/// The estimate's part of what is left, when the solver may yet finish and when it will not.
const ESTIMATE_SHARES: (f64, f64) = (0.25, 0.9);
/// An estimate that the solver may well replace is not worth more than this.
const ESTIMATE_NODES: u64 = 2_000_000;
/// Past this effort the solver gets only a glance: a dive would prove nothing, and its stack is large.
const HOPELESS_NODES: f64 = 1e20;
const GLANCE_NODES: u64 = 64;
const AFTER_CANCELLATION: Duration = Duration::from_millis(100);

pub struct Analysis<'a, R: Root> {
    root: &'a R,
    prover: &'a R::Prover,
    board: &'a R::Board,
    threads: &'a Threads,
    budget: Budget<'a>,
    proof: Proof<'a, R>,
    bounds: Bounds,
    /// A move, and the value that it is proven to reach.
    proven: Option<(MoveId, i32)>,
}

impl<'a, R: Root> Analysis<'a, R> {
    pub fn new(root: &'a R, store: &'a mut ProofStore, threads: &'a Threads, budget: Budget<'a>) -> Self {
        let proof = Proof::new(root, store, threads, budget);
        let (prover, board) = (proof.prover, root.board());
        Self { root, prover, board, threads, budget, proof, bounds: prover.bounds(board), proven: None }
    }

    pub fn run(mut self, detail: Detail) -> Solution<MoveId> {
        let (value, best) = match self.root.moves_left() {
            0 => (Value::new(self.bounds, 0), None),
            _ if detail.proof_only
                && self.prove(self.budget, self.prover.first_guess(self.board)).is_err() =>
            {
                let value = Value::new(self.open_bounds(), 0);
                return Solution { value, best: None, line: Vec::new(), moves: Vec::new(), nodes: 0 };
            }
            _ => self.value_and_move(),
        };
        self.proof.with_budget(self.budget);
        let moves = if detail.all_moves { self.all_moves(value, best) } else { Vec::new() };
        let line = if detail.line { self.line(value, best) } else { Vec::new() };
        Solution { value, best, line, moves, nodes: 0 }
    }

    fn value_and_move(&mut self) -> (Value, Option<MoveId>) {
        let guess = self.prover.first_guess(self.board);
        let hopeless = !self.budget.is_unlimited() && self.root.solving_effort() > HOPELESS_NODES;
        let first_try =
            self.budget.share(FIRST_TRY_SHARE).at_most(if hopeless { GLANCE_NODES } else { u64::MAX });
        let mut estimate = None;
        if self.prove(first_try, guess).is_err() && !self.budget.is_spent() {
            let budget = match may_solve(self.root, self.budget, self.threads) {
                _ if hopeless => self.budget,
                true => self.budget.share(ESTIMATE_SHARES.0).at_most(ESTIMATE_NODES),
                false => self.budget.share(ESTIMATE_SHARES.1),
            };
            let pick = *estimate.insert(self.root.player().choose(self.board, budget, self.threads));
            // Whatever was proven before the budget ended is kept in `self`.
            let _ = self.prove(self.budget, whole_points(pick));
        }
        if let Some((mv, _)) = self.proven.filter(|&(_, value)| value == self.bounds.upper) {
            return (Value::new(self.bounds, guess), Some(mv));
        }
        let pick = estimate.unwrap_or_else(|| {
            self.root.player().choose(self.board, self.budget.last_word(AFTER_CANCELLATION), self.threads)
        });
        let mv = self.proven.filter(|&(_, value)| value >= whole_points(pick)).map_or(pick.mv, |(mv, _)| mv);
        (Value::new(self.open_bounds(), whole_points(pick).max(self.bounds.lower)), Some(mv))
    }

    /// Bounds that meet would vouch for the move too, so they are kept apart until it is proven.
    fn open_bounds(&self) -> Bounds {
        Bounds { lower: self.bounds.lower.min(self.bounds.upper - 1), ..self.bounds }
    }

    /// Narrows the bounds, and keeps a move for each new lower bound while its proof is in the table.
    fn prove(&mut self, budget: Budget<'a>, mut guess: i32) -> Result<(), Spent> {
        let proof = self.proof.with_budget(budget);
        budget.report_bounds(self.bounds.lower, self.bounds.upper);
        loop {
            let before = self.bounds;
            if before.lower < before.upper {
                guess = proof.narrow_once(self.board, &mut self.bounds, guess)?;
            }
            let Bounds { lower, upper } = self.bounds;
            budget.report_bounds(lower, upper);
            let has_move = self.proven.is_some_and(|(_, value)| value == lower);
            if !has_move && (lower == upper || lower > before.lower) {
                self.proven = Some((proof.move_reaching(self.board, lower)?, lower));
            }
            if lower == upper {
                return Ok(());
            }
        }
    }

    fn all_moves(&mut self, root_value: Value, best: Option<MoveId>) -> Vec<(MoveId, Value)> {
        let (rules, board) = (self.root.rules(), self.board);
        let value_of = |mv| {
            if Some(mv) == best && root_value.exact().is_some() {
                return (mv, root_value);
            }
            let (after, points) = rules.play(board, mv);
            let (gain, mut bounds) = (Gain(points), self.prover.bounds(&after));
            // No move is worth more than the position.
            let target = gain.target(root_value.upper + 1);
            bounds.learn(target, if points > 0 { target - 1 } else { target });
            if self.budget.meter().visit().is_ok() {
                // Bounds that the budget left open are still true.
                let _ = self.proof.narrow(&after, &mut bounds, gain.target(root_value.estimate));
            }
            let (one, other) = (gain.value(bounds.lower), gain.value(bounds.upper));
            let bounds = Bounds { lower: one.min(other), upper: one.max(other) };
            let guess = gain.value(self.prover.first_guess(&after));
            (
                mv,
                Value::new(
                    bounds,
                    if Some(mv) == best { root_value.estimate } else { guess.min(root_value.estimate) },
                ),
            )
        };
        rules.moves(board).map(value_of).collect()
    }

    fn line(&mut self, root_value: Value, best: Option<MoveId>) -> Vec<MoveId> {
        let mut line = Vec::new();
        let Some(mut value) = root_value.exact() else { return line };
        let (mut board, mut next) = (*self.board, best);
        while let Some(mv) = next {
            line.push(mv);
            let (after, points) = self.root.rules().play(&board, mv);
            (board, value) = (after, if points > 0 { value - points } else { -value });
            next = self.proof.move_reaching(&board, value).ok();
        }
        line
    }
}

fn whole_points(pick: Pick) -> i32 {
    (pick.value + POINT / 2).div_euclid(POINT)
}
