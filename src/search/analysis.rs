//! The plan of a solve: the value and a best move, an estimate if the limits come first, then detail.

use std::time::Duration;

use super::budget::{Budget, Spent};
use super::choice::Pick;
use super::evaluator::Evaluator;
use super::exact::{Bounds, ProofStore, Prover, Table};
use super::goal::{Goal, drawing_value};
use super::move_values::MoveValues;
use super::plan::{Distance, FIRST_TRY_SHARE, blind_pick};
use super::proof::Proof;
use super::results::Results;
use super::root::{Root, SelectivePlayer};
use super::rules::{Gain, MoveId, Rules, whole_points};
use super::solution::{Detail, Solution, Value};
use super::threads::Threads;
use super::trials::{Trial, Trials};

/// Once the root is proven, the part of what is left for the estimates of its moves, and their most work, in the prover's nodes.
const ESTIMATE_SHARE: f64 = 0.25;
const ESTIMATE_NODES: u64 = 10_000_000;
/// Of what the estimates get, the part for those of the single moves.
const MOVES_SHARE: f64 = 0.5;
/// The part of what is left for proving that the player's move reaches the lower bound.
const VOUCHING_SHARE: f64 = 0.25;
/// The first try at a position that does not look easy: the table or the score may settle it.
const GLANCE_NODES: u64 = 64;
const AFTER_CANCELLATION: Duration = Duration::from_millis(100);

pub struct Analysis<'a, R: Root> {
    root: &'a R,
    prover: &'a R::Prover,
    board: &'a R::Board,
    threads: &'a Threads,
    detail: Detail,
    goal: Goal,
    /// The value that would draw the game, if a limit is to go to the outcome first.
    draw: Option<i32>,
    budget: Budget<'a>,
    proof: Proof<'a, R>,
    bounds: Bounds,
    /// A move, and the value that it is proven to reach.
    proven: Option<(MoveId, i32)>,
    moves: MoveValues<'a, R>,
    /// The budget for estimates once a limit or a cancellation has come, from when it is first needed.
    last_word: Option<Budget<'a>>,
}

impl<'a, R: Root> Analysis<'a, R> {
    pub fn new(
        root: &'a R,
        store: &'a mut ProofStore,
        threads: &'a Threads,
        budget: Budget<'a>,
        (detail, lead): (Detail, Option<i128>),
    ) -> Self {
        let goal = lead.filter(|_| detail.outcome_only).map_or(Goal::Value, Goal::outcome);
        let proof = Proof::new(root, store, threads, budget);
        let (prover, board) = (proof.prover, root.board());
        let bounds = prover.bounds(board);
        Self {
            root,
            prover,
            board,
            threads,
            detail,
            goal,
            draw: Some(drawing_value(lead.unwrap_or(0))),
            budget,
            proof,
            bounds,
            proven: None,
            moves: MoveValues::new(root, goal, detail.all_moves),
            last_word: None,
        }
    }

    /// Starts from what an earlier solve of the same root has proven.
    pub fn recall(&mut self, results: Results) {
        (self.bounds, self.proven) = (self.bounds.within(results.bounds), results.best);
        self.moves.recall(&results.moves);
        // A solve in several runs goes on with the probe that it was in.
        self.draw = None;
    }

    pub fn results(&self) -> Results {
        Results { bounds: self.bounds, best: self.proven, moves: self.moves.bounds() }
    }

    pub fn table(&self) -> &Table {
        self.proof.table()
    }

    /// Proves all that is asked for, and spends nothing on estimates.
    pub fn prove_all(&mut self, budget: Budget<'a>) -> Result<(), Spent> {
        if self.root.moves_left() == 0 {
            return Ok(());
        }
        self.prove(budget, self.prover.first_guess(self.board))?;
        if let Some((value, best)) = self.settled().filter(|_| self.detail.all_moves) {
            self.moves.learn(value, Some(best));
            self.moves.prove(&mut self.proof, budget, value.estimate)?;
        }
        Ok(())
    }

    pub fn run(&mut self, budget: Budget<'a>) -> Solution<MoveId> {
        self.budget = budget;
        let (value, best) = match self.root.moves_left() {
            0 => (Value::new(self.bounds, 0), None),
            _ if self.detail.proof_only
                && self.prove(budget, self.prover.first_guess(self.board)).is_err() =>
            {
                return Solution::new(Value::new(self.open_bounds(self.bounds.lower), 0), None);
            }
            _ => self.value_and_move(),
        };
        let moves = if self.detail.all_moves { self.all_moves(value, best) } else { Vec::new() };
        self.proof.with_budget(budget);
        let line = if self.detail.line { self.line(value, best) } else { Vec::new() };
        Solution { line, moves, ..Solution::new(value, best) }
    }

    /// The value and a move, once the move is proven to meet the goal.
    fn settled(&self) -> Option<(Value, MoveId)> {
        let (mv, lower) = self.proven?;
        let bounds = Bounds { lower, upper: self.bounds.upper };
        let guess = || match lower == bounds.upper {
            true => lower,
            false => whole_points(self.root.evaluator().evaluate(self.board)),
        };
        self.goal.is_met(bounds).then(|| (Value::new(bounds, guess()), mv))
    }

    fn value_and_move(&mut self) -> (Value, Option<MoveId>) {
        let guess = self.prover.first_guess(self.board);
        let distance = Distance::of(self.root, self.budget, self.threads);
        let most = if distance == Distance::Easy { u64::MAX } else { GLANCE_NODES };
        let mut hope = None;
        if self.prove(self.budget.share(FIRST_TRY_SHARE).at_most(most), guess).is_err() {
            let (budget, share) = match self.budget.is_spent() {
                true => (self.last_word(), self.last_word().share(0.5)),
                false => (self.budget, distance.for_player(self.root, self.budget)),
            };
            let pick = hope.insert(self.estimate(share, distance));
            // Whatever was proven before the budget ended is kept in `self`.
            let _ = self.vouch_for(pick.mv);
            if distance != Distance::Hopeless {
                let _ = self
                    .try_moves(pick, budget)
                    .and_then(|()| self.prove(self.budget, whole_points(pick.value)));
            }
        }
        if let Some((value, mv)) = self.settled() {
            return (value, Some(mv));
        }
        let pick = hope.expect("an unfinished proof is followed by an estimate");
        // The position may be proven to be worth more than any known move. Only the move's bound is shown.
        let (mv, lower) = self.proven.unwrap_or((pick.mv, self.floor()));
        (Value::new(self.open_bounds(lower), whole_points(pick.value).max(self.bounds.lower)), Some(mv))
    }

    /// Proves the outcome move by move, and leaves in `pick` a move that has not been refuted.
    fn try_moves(&mut self, pick: &mut Pick, budget: Budget<'_>) -> Result<(), Spent> {
        let Some(draw) = self.draw.filter(|&draw| !Goal::Outcome { draw }.is_met(self.bounds)) else {
            return Ok(());
        };
        let mut trials = Trials::of(self.root, self.board, Some(pick.mv), budget)?;
        let outcome = trials.prove_outcome(&mut self.proof, (draw, whole_points(pick.value)), budget);
        let Trial { mv, bounds, .. } = *trials.leader(draw);
        (self.bounds, pick.mv) = (self.bounds.within(trials.bounds()), mv);
        // A move that is only proven to lose by little is worth less than one that may still win.
        let known =
            self.proven.filter(|&(_, lower)| lower > bounds.lower && (lower >= draw || outcome.is_ok()));
        self.proven = known.or((bounds.lower >= draw).then_some((mv, bounds.lower)));
        outcome
    }

    /// The player's choice, and an estimate for each move if they are wanted.
    fn estimate(&mut self, budget: Budget<'_>, distance: Distance) -> Pick {
        if self.detail.all_moves {
            let budget = budget.share(MOVES_SHARE);
            self.moves.evaluate(budget);
            self.moves.search(budget, self.threads);
        }
        // Only then has the prover a use for the time.
        let blind = (distance == Distance::Far).then(|| blind_pick(self.root, budget, self.threads));
        blind.flatten().unwrap_or_else(|| self.root.player().choose(self.board, budget, self.threads))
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
        let given = self.prover.bounds(self.board).lower;
        loop {
            let Bounds { lower, upper } = self.bounds;
            budget.report_bounds(lower, upper);
            let has_move = self.proven.is_some_and(|(_, value)| value == lower);
            let is_met = self.goal.is_met(self.bounds);
            if !has_move && (is_met || lower > given) {
                self.proven = Some((proof.move_reaching(self.board, lower)?, lower));
            }
            if is_met {
                return Ok(());
            }
            guess = proof.narrow_once(self.board, &mut self.bounds, self.goal.target(guess))?;
        }
    }

    /// After a proof of the root, its moves follow the same plan: a first try, estimates, and the rest.
    fn all_moves(&mut self, value: Value, best: Option<MoveId>) -> Vec<(MoveId, Value)> {
        let (budget, is_settled) = (self.budget, self.settled().is_some());
        let moves = &mut self.moves;
        moves.learn(value, best);
        let first_try = if self.detail.proof_only { budget } else { budget.share(FIRST_TRY_SHARE) };
        if is_settled && moves.prove(&mut self.proof, first_try, value.estimate).is_err() {
            moves.evaluate(budget);
            let most = ESTIMATE_NODES / self.root.player().node_cost();
            moves.search(budget.share(ESTIMATE_SHARE).at_most(most), self.threads);
            let _ = moves.prove(&mut self.proof, budget, value.estimate);
        }
        let last_word = self.last_word();
        self.moves.evaluate(last_word);
        self.moves.finish(value, best)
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
