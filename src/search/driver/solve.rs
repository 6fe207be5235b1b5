//! The driver as a solver: the value and a best move, an estimate if the limits come first, and detail.

use std::time::Duration;

use super::forecast::Forecast;
use super::goal::{Goal, drawing_value};
use super::policy::{ESTIMATES, OVERTIME, Plan, SHORTEST_INTERVAL, Task, first_try_when_saving};
use super::root_moves::{RootMove, RootMoves};
use super::steps::{Driver, Settings};
use crate::search::evaluator::Evaluator;
use crate::search::exact::{Bounds, ProofStore, Prover, Table};
use crate::search::root::{Root, SelectivePlayer};
use crate::search::rules::{Gain, MoveId, POINT, Rules, whole_points};
use crate::search::runtime::budget::{Budget, Spent};
use crate::search::runtime::threads::{Threads, alongside};
use crate::search::solution::{Detail, Solution, Value};

/// For a long solve, whose work is saved now and then.
pub struct Saving<'a> {
    /// What earlier runs have proven, and their nodes.
    pub earlier: (RootMoves, u64),
    pub interval: Duration,
    /// Called after each interval, on another thread, and at the end, with the nodes of this run so far.
    pub save: &'a mut (dyn FnMut(&RootMoves, &Table, u64) + Send),
}

/// `lead` is the mover's, if it is known.
pub fn solve<R: Root>(
    root: &R,
    store: &mut ProofStore,
    threads: &Threads,
    budget: Budget<'_>,
    (detail, lead): (Detail, Option<i128>),
    mut saving: Option<Saving<'_>>,
) -> Solution<MoveId> {
    let draw = drawing_value(lead);
    let goal = goal_of(detail, lead);
    let forecast = Forecast::new(root, budget, saving.as_ref().map_or(0, |saving| saving.earlier.1));
    let mut driver = Driver::new(root, store, threads, Settings { task: Task::Solve, draw, seed: None });
    driver.proof.forecast = Some(&forecast);
    if let Some(value) = driver.proof.prover.likely_value(root.board()) {
        // One of the two probes that would prove this value. If it is right, that answers the usual first one too.
        driver.guess = driver.guess.clamp(value, value + 1);
    }
    let mut solve = Solve { driver, goal, detail };
    let first_try = match &mut saving {
        Some(saving) => solve.prove_and_save(saving, budget),
        None if detail.proof_only || budget.is_unlimited() => solve.prove(budget, budget),
        None => {
            let share = Plan::new(root, Task::Solve, budget, threads).first_try;
            solve.prove(share.map_or(budget, |share| share.of(budget)), budget)
        }
    };
    let gave_up = first_try.is_err() && !detail.proof_only && solve.go_on(budget).is_ok_and(|done| !done);
    if let Some(saving) = saving {
        (saving.save)(&solve.driver.moves, solve.driver.proof.table(), budget.nodes_spent());
    }
    let solution = solve.solution(budget);
    let is_open = !goal.is_met(solve.driver.moves.proven());
    let is_complete = is_answered(&solve.driver.moves, detail, lead);
    Solution { is_complete, gave_up, reading: forecast.reading().filter(|_| is_open), ..solution }
}

/// Whether `moves` hold all that a solve is asked to prove.
pub fn is_answered(moves: &RootMoves, detail: Detail, lead: Option<i128>) -> bool {
    let each = moves.list.iter().filter(|_| detail.all_moves).map(|known| known.bounds);
    each.chain([moves.proven()]).all(|bounds| goal_of(detail, lead).is_met(bounds))
}

fn goal_of(detail: Detail, lead: Option<i128>) -> Goal {
    if detail.outcome_only && lead.is_some() {
        Goal::Outcome { draw: drawing_value(lead) }
    } else {
        Goal::Value
    }
}

struct Solve<'a, R: Root> {
    driver: Driver<'a, R>,
    goal: Goal,
    detail: Detail,
}

impl<R: Root> Solve<'_, R> {
    /// Proves all that is asked for within `share`.
    fn prove(&mut self, share: Budget<'_>, budget: Budget<'_>) -> Result<(), Spent> {
        self.driver.prove(self.goal, share, budget)?;
        let Driver { root, proof, moves, .. } = &mut self.driver;
        let Bounds { lower: guess, upper } = moves.bounds;
        if let Some(monitor) = budget.monitor {
            monitor.report_probe((guess, upper), None);
            monitor.report_reading(None);
        }
        for place in (0..moves.list.len()).filter(|_| self.detail.all_moves) {
            self.goal.narrow(moves.list[place].bounds, guess, |target| {
                proof.reaches(root.board(), moves, place, target, share)?;
                Ok(moves.list[place].bounds)
            })?;
        }
        Ok(())
    }

    fn prove_and_save(&mut self, saving: &mut Saving<'_>, budget: Budget<'_>) -> Result<(), Spent> {
        saving.earlier.0.narrow(self.driver.moves.bounds);
        self.driver.moves = saving.earlier.0.clone();
        let share = first_try_when_saving(budget);
        let mut unsaved = None;
        loop {
            let interval = share.for_at_most(saving.interval.max(SHORTEST_INTERVAL));
            // Every entry is true by itself, so the search may go on changing the table during a save.
            let mut save = || {
                if let Some((moves, table, nodes)) = unsaved.take() {
                    (saving.save)(&moves, &table, nodes);
                }
            };
            let proof = alongside(&mut save, || self.prove(interval, budget));
            // A node limit can end an interval too, with a few nodes left over from the threads' leases.
            if proof.is_ok() || !interval.is_halted() || share.is_spent() {
                return proof;
            }
            let table = self.driver.proof.shared_table(budget);
            unsaved = Some((self.driver.moves.clone(), table, budget.nodes_spent()));
        }
    }

    /// The second and third steps. Returns whether they ended in a proof, unless the budget ended first.
    fn go_on(&mut self, budget: Budget<'_>) -> Result<bool, Spent> {
        let budget = if budget.is_spent() { budget.overtime(OVERTIME) } else { budget };
        let (root, threads) = (self.driver.root, self.driver.proof.threads);
        let plan = Plan::new(root, Task::Solve, budget, threads);
        if self.detail.all_moves {
            // The root needs a move even if these estimates use up the budget.
            let _ = self.estimate_moves(plan.player.of(budget).share(ESTIMATES), budget);
        }
        if !self.goal.is_met(self.driver.moves.proven()) {
            self.driver.follow(plan.ask_player(root, budget, threads, self.driver.settings.draw, None));
        }
        let Some(budget) = plan.move_by_move.map(|share| share.of(budget)) else {
            return if budget.is_spent() { Err(Spent) } else { Ok(false) };
        };
        self.driver.prove_outcome(self.goal, budget)?;
        self.prove(budget, budget).map(|()| true)
    }

    /// Evaluates every move, and has the player look behind each open one with an equal part of `share`.
    fn estimate_moves(&mut self, share: Budget<'_>, budget: Budget<'_>) -> Result<(), Spent> {
        let Driver { root, proof, moves, .. } = &mut self.driver;
        proof.evaluate(root.board(), moves, budget)?;
        let open = Vec::from_iter(moves.list.iter_mut().filter(|known| !self.goal.is_met(known.bounds)));
        for (left, known) in (1..=open.len()).rev().zip(open) {
            // A move gets the player's estimate even if its part has no node, since that takes none.
            if share.is_halted() {
                break;
            }
            budget.meter().visit()?;
            let (after, points) = root.rules().play(root.board(), known.mv);
            if root.rules().moves_left(&after) > 0 {
                let pick = root.player().choose(&after, share.share(1.0 / left as f64), proof.threads, None);
                known.estimate = Some(Gain(points * POINT).value(pick.value));
            }
        }
        Ok(())
    }

    /// Only the lower bound of the move that is shown counts as the position's.
    fn solution(&mut self, budget: Budget<'_>) -> Solution<MoveId> {
        let Driver { root, moves, pick, settings, .. } = &self.driver;
        let leader = moves.leader(settings.draw);
        let bounds = Bounds { lower: leader.map_or(0, |known| known.bounds.lower), ..moves.bounds };
        let guess = match pick {
            _ if bounds.lower == bounds.upper || self.detail.proof_only => 0,
            Some(pick) => pick.value,
            None => root.evaluator().evaluate(root.board()),
        };
        let value = Value::new(bounds, whole_points(guess).max(moves.bounds.lower));
        let best = leader
            .map(|known| known.mv)
            .filter(|_| !self.detail.proof_only || self.goal.is_met(bounds) || bounds.lower >= settings.draw);
        // The root had the deepest search, so its estimate is that of `best`, and no other is higher.
        let valued = |&RootMove { mv, bounds, estimate }| {
            let own = estimate.filter(|_| Some(mv) != best).map_or(value.estimate, whole_points);
            (mv, Value::new(bounds, own.min(value.estimate)))
        };
        let mut moves = Vec::from_iter(moves.list.iter().filter(|_| self.detail.all_moves).map(valued));
        moves.sort_unstable_by_key(|&(mv, _)| mv);
        let line = value.exact().filter(|_| self.detail.line).map(|value| self.line(value, best, budget));
        Solution { line: line.unwrap_or_default(), moves, ..Solution::new(value, best) }
    }

    fn line(&mut self, mut value: i32, mut next: Option<MoveId>, budget: Budget<'_>) -> Vec<MoveId> {
        let Driver { root, proof, .. } = &mut self.driver;
        let (mut board, mut line) = (*root.board(), Vec::new());
        while let Some(mv) = next {
            line.push(mv);
            let (after, points) = root.rules().play(&board, mv);
            (board, value) = (after, Gain(points).rest(value));
            let mut moves = RootMoves::of(*root, &board, None);
            moves.narrow(Bounds { lower: value, upper: value });
            next = proof.find_best(&board, &mut moves, budget).ok();
        }
        line
    }
}
