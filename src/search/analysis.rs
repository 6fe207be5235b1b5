//! The plan of a solve: the value and a best move, an estimate if the limits come first, then detail.

use std::time::Duration;

use super::budget::{Budget, Spent};
use super::choice::Pick;
use super::exact::{Bounds, ProofStore, Prover};
use super::move_values::MoveValues;
use super::player::may_solve;
use super::proof::Proof;
use super::root::{Root, SelectivePlayer};
use super::rules::{Gain, MoveId, Rules, whole_points};
use super::solution::{Detail, Solution, Value};
use super::threads::Threads;

/// Most positions are easy, so under a limit the solver has a first try before any estimate is made.
const FIRST_TRY_SHARE: f64 = 0.1;
/// The estimate's part of what is left, when the solver may yet finish and when it will not.
const ESTIMATE_SHARES: (f64, f64) = (0.25, 0.9);
/// An estimate that the solver may well replace is not worth more than this.
const ESTIMATE_NODES: u64 = 2_000_000;
/// Of what the estimates get, the part for those of the single moves.
const MOVES_SHARE: f64 = 0.5;
/// The part of what is left for proving that the player's move reaches the lower bound.
const VOUCHING_SHARE: f64 = 0.25;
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
    /// If every move is to be valued.
    moves: Option<MoveValues<'a, R>>,
    /// The budget for estimates once a limit or a cancellation has come, from when it is first needed.
    last_word: Option<Budget<'a>>,
}

impl<'a, R: Root> Analysis<'a, R> {
    pub fn new(root: &'a R, store: &'a mut ProofStore, threads: &'a Threads, budget: Budget<'a>) -> Self {
        let proof = Proof::new(root, store, threads, budget);
        let (prover, board) = (proof.prover, root.board());
        let bounds = prover.bounds(board);
        Self {
            root,
            prover,
            board,
            threads,
            budget,
            proof,
            bounds,
            proven: None,
            moves: None,
            last_word: None,
        }
    }

    pub fn run(mut self, detail: Detail) -> Solution<MoveId> {
        self.moves = detail.all_moves.then(|| MoveValues::new(self.root));
        let (value, best) = match self.root.moves_left() {
            0 => (Value::new(self.bounds, 0), None),
            _ if detail.proof_only
                && self.prove(self.budget, self.prover.first_guess(self.board)).is_err() =>
            {
                let value = Value::new(self.open_bounds(self.bounds.lower), 0);
                return Solution { value, best: None, line: Vec::new(), moves: Vec::new(), nodes: 0 };
            }
            _ => self.value_and_move(),
        };
        let moves = self.all_moves(value, best, detail.proof_only);
        self.proof.with_budget(self.budget);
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
            let pick = *estimate.insert(self.estimate(budget));
            // Whatever was proven before the budget ended is kept in `self`.
            let _ = self.vouch_for(pick.mv);
            let _ = self.prove(self.budget, whole_points(pick.value));
        }
        if let Some((mv, _)) = self.proven.filter(|&(_, value)| value == self.bounds.upper) {
            return (Value::new(self.bounds, guess), Some(mv));
        }
        let pick = estimate.unwrap_or_else(|| {
            let budget = self.last_word();
            self.estimate(budget)
        });
        // The position may be proven to be worth more than any known move. Only the move's bound is shown.
        let (mv, lower) = self.proven.unwrap_or((pick.mv, self.floor()));
        (Value::new(self.open_bounds(lower), whole_points(pick.value).max(self.bounds.lower)), Some(mv))
    }

    /// The player's choice, and an estimate for each move if they are wanted.
    fn estimate(&mut self, budget: Budget<'_>) -> Pick {
        if let Some(moves) = &mut self.moves {
            let budget = budget.share(MOVES_SHARE);
            moves.evaluate(budget);
            moves.search(budget, self.threads);
        }
        self.root.player().choose(self.board, budget, self.threads)
    }

    fn last_word(&mut self) -> Budget<'a> {
        *self.last_word.get_or_insert_with(|| self.budget.last_word(AFTER_CANCELLATION))
    }

    /// Makes `mv` the move to show, if it can be proven to reach the lower bound.
    fn vouch_for(&mut self, mv: MoveId) -> Result<(), Spent> {
        let (lower, budget) = (self.bounds.lower, self.budget.share(VOUCHING_SHARE));
        if lower > self.floor() && self.proof.reaches(self.board, mv, lower, budget)? {
            self.proven = Some((mv, lower));
        }
        Ok(())
    }

    /// What even the worst move is worth.
    fn floor(&self) -> i32 {
        -self.root.rules().reach(self.board)
    }

    /// Bounds that meet would call the move best, so they are kept apart until that is proven.
    fn open_bounds(&self, lower: i32) -> Bounds {
        Bounds { lower: lower.min(self.bounds.upper - 1), upper: self.bounds.upper }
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

    /// After a proof of the root, its moves follow the same plan: a first try, estimates, and the rest.
    fn all_moves(&mut self, value: Value, best: Option<MoveId>, proof_only: bool) -> Vec<(MoveId, Value)> {
        let Some(mut moves) = self.moves.take() else { return Vec::new() };
        moves.learn(value, best);
        let first_try = if proof_only { self.budget } else { self.budget.share(FIRST_TRY_SHARE) };
        if value.exact().is_some() && moves.prove(&mut self.proof, first_try, value.estimate).is_err() {
            moves.evaluate(self.budget);
            moves.search(self.budget.share(ESTIMATE_SHARES.0).at_most(ESTIMATE_NODES), self.threads);
            let _ = moves.prove(&mut self.proof, self.budget, value.estimate);
        }
        moves.evaluate(self.last_word());
        moves.finish(value, best)
    }

    fn line(&mut self, root_value: Value, best: Option<MoveId>) -> Vec<MoveId> {
        let mut line = Vec::new();
        let Some(mut value) = root_value.exact() else { return line };
        let (mut board, mut next) = (*self.board, best);
        while let Some(mv) = next {
            line.push(mv);
            let (after, points) = self.root.rules().play(&board, mv);
            (board, value) = (after, Gain(points).rest(value));
            next = self.proof.move_reaching(&board, value).ok();
        }
        line
    }
}
