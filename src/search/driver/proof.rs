//! A prover's yes-or-no probes, put to a position and to its moves.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use super::forecast::Forecast;
use super::policy::LOOKUP_NODES;
use super::root_moves::RootMoves;
use crate::search::evaluator::Evaluator;
use crate::search::exact::{Bounds, ProofStore, Prover, Stop, Table, Team, Watcher, Worker, take_turns};
use crate::search::root::{Root, SelectivePlayer};
use crate::search::rules::{Gain, MoveId, POINT, Rules};
use crate::search::runtime::budget::{Budget, Spent};
use crate::search::runtime::threads::Threads;

/// A probe gets this many nodes on one thread before the others are woken for it.
const SOLO_NODES: u64 = 2000;
/// A smaller table lies in the cache, and leaves no wait for a second worker to fill.
const FEWEST_BYTES_FOR_TURNS: usize = 4 << 20;

/// The exact search of one root and of what follows from it.
pub struct Proof<'a, R: Root> {
    root: &'a R,
    pub prover: &'a R::Prover,
    table: &'a mut Table,
    pub threads: &'a Threads,
    pub forecast: Option<&'a Forecast<'a, R>>,
}

/// Each method that takes `moves` records there what it proves, even if the budget then ends.
impl<'a, R: Root> Proof<'a, R> {
    /// Keeps what the store holds if that serves this root, and otherwise clears it.
    pub fn new(root: &'a R, store: &'a mut ProofStore, threads: &'a Threads) -> Self {
        let (prover, table) = store.open(|prover| root.can_use(prover), |cpu| root.prover(cpu));
        Self { root, prover, table, threads, forecast: None }
    }

    pub fn table(&self) -> &Table {
        self.table
    }

    /// The table, for another thread to read. It cannot grow meanwhile, so it does that first if it should.
    pub fn shared_table(&mut self, budget: Budget<'_>) -> Table {
        if self.table.should_grow(budget) {
            self.table.grow_within(self.threads, budget);
        }
        self.table.share()
    }

    /// Gives the moves that have neither a value nor an estimate one without search.
    pub fn evaluate(&self, board: &R::Board, moves: &mut RootMoves, budget: Budget<'_>) -> Result<(), Spent> {
        for known in &mut moves.list {
            if known.bounds.lower < known.bounds.upper && known.estimate.is_none() {
                budget.meter().visit()?;
                let (after, points) = self.root.rules().play(board, known.mv);
                known.estimate = Some(Gain(points * POINT).value(self.root.evaluator().evaluate(&after)));
            }
        }
        Ok(())
    }

    /// The `favourites` first, then the moves that the player finds likely, then the others by their estimates.
    pub fn sort(
        &self,
        board: &R::Board,
        moves: &mut RootMoves,
        favourites: &[MoveId],
        budget: Budget<'_>,
    ) -> Result<(), Spent> {
        self.evaluate(board, moves, budget)?;
        moves.sort_by(&|_, known| -known.estimate.unwrap_or(known.bounds.lower * POINT));
        moves.put_first(&[favourites, &self.root.player().likely_moves(board)].concat());
        Ok(())
    }

    /// A move that reaches the position's lower bound.
    ///
    /// The proof of one move is usually in the table, while refuting another can take as long as the
    /// whole solve. So the moves take turns, with a growing allowance of nodes.
    pub fn find_best(
        &mut self,
        board: &R::Board,
        moves: &mut RootMoves,
        budget: Budget<'_>,
    ) -> Result<MoveId, Spent> {
        let value = moves.bounds.lower;
        // A bound that took no search has left nothing in the table.
        if value > self.prover.bounds(board).lower {
            let mut worker = Worker::new(self.table, budget.meter(), None);
            moves.put_first(self.prover.likely_move(&mut worker, board, value).as_slice());
        }
        let (mut open, mut allowance) = (Vec::from_iter(0..moves.list.len()), 4_u64);
        while open.len() > 1 {
            let mut undecided = Vec::new();
            for (turn, &place) in open.iter().enumerate() {
                let nodes = if turn == 0 { allowance.saturating_mul(open.len() as u64) } else { allowance };
                match self.reaches(board, moves, place, value, budget.at_most(nodes)) {
                    Ok(true) => return Ok(moves.list[place].mv),
                    Ok(false) => {}
                    Err(Spent) if budget.is_spent() => return Err(Spent),
                    Err(Spent) => undecided.push(place),
                }
            }
            (open, allowance) = (undecided, allowance.saturating_mul(8));
        }
        let &last = open.first().ok_or(Spent)?;
        moves.narrow_move(last, Bounds { lower: value, ..Bounds::UNKNOWN });
        Ok(moves.list[last].mv)
    }

    /// Finds out whether any move reaches `target`: from the table if it can, and otherwise in their order.
    pub fn try_in_turn(
        &mut self,
        board: &R::Board,
        moves: &mut RootMoves,
        target: i32,
        budget: Budget<'_>,
    ) -> Result<(), Spent> {
        for place in 0..moves.list.len() {
            match self.reaches(board, moves, place, target, budget.at_most(LOOKUP_NODES)) {
                Ok(true) => return Ok(()),
                Err(Spent) if budget.is_spent() => return Err(Spent),
                _ => {}
            }
        }
        self.first_reaching(board, moves, target, budget).map(drop)
    }

    /// The place of the first move that reaches `target`.
    pub fn first_reaching(
        &mut self,
        board: &R::Board,
        moves: &mut RootMoves,
        target: i32,
        budget: Budget<'_>,
    ) -> Result<Option<usize>, Spent> {
        for place in 0..moves.list.len() {
            let (forecast, part) = (self.forecast, (place, moves.list.len()));
            // The position's own bound comes first, so that it can be shown with this move if the budget ends.
            let search = || {
                Ok(moves.list[place].bounds.upper >= target
                    && self.reaches(board, moves, place, moves.bounds.lower.min(target), budget)?
                    && self.reaches(board, moves, place, target, budget)?)
            };
            if Forecast::follow(forecast, part, search)? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// Whether the move at `place` is worth at least `target`.
    pub fn reaches(
        &mut self,
        board: &R::Board,
        moves: &mut RootMoves,
        place: usize,
        target: i32,
        budget: Budget<'_>,
    ) -> Result<bool, Spent> {
        let mut bounds = moves.list[place].bounds;
        if bounds.answer(target).is_none() {
            budget.meter().visit()?;
            let (after, points) = self.root.rules().play(board, moves.list[place].mv);
            let (gain, given) = (Gain(points), self.prover.bounds(&after));
            let rest = gain.target(target);
            let rest = given.answer(rest).map_or_else(|| self.probe(&after, rest, budget), Ok)?;
            bounds.learn(target, gain.value(rest));
            moves.narrow_move(place, bounds);
        }
        Ok(bounds.lower >= target)
    }

    /// A lower bound of `target` or more, or else a smaller upper bound.
    pub fn probe(&mut self, board: &R::Board, target: i32, budget: Budget<'_>) -> Result<i32, Spent> {
        let watcher = self.forecast.map(|forecast| forecast as &dyn Watcher);
        let mut alone = true;
        loop {
            let probe = |mut worker: Worker<'_>| self.prover.probe(&mut worker, board, target);
            let solo =
                |budget: Budget<'_>| probe(Worker::new(self.table, budget.meter(), None).watched(watcher));
            let outcome = match (alone, self.threads.count() * self.workers_per_thread() > 1) {
                (_, false) => solo(budget),
                (true, _) => solo(budget.at_most(SOLO_NODES)),
                (false, _) => {
                    in_team(self.table, self.threads, self.workers_per_thread(), budget, watcher, &probe)
                }
            };
            match outcome {
                Ok(result) => return Ok(result),
                Err(Stop::Crowded) => self.table.grow_within(self.threads, budget),
                Err(_) if budget.is_spent() || !alone => return Err(Spent),
                Err(_) => alone = false,
            }
        }
    }

    fn workers_per_thread(&self) -> usize {
        let takes_turns = R::Prover::TAKES_TURNS && self.table.bytes_in_use() >= FEWEST_BYTES_FOR_TURNS;
        self.threads.lockstep.unwrap_or(if takes_turns { 2 } else { 1 })
    }
}

/// Runs a probe with so many `workers` on each thread. The first to end speaks for all.
fn in_team(
    table: &Table,
    threads: &Threads,
    workers: usize,
    budget: Budget<'_>,
    watcher: Option<&dyn Watcher>,
    probe: &(dyn Fn(Worker<'_>) -> Result<i32, Stop> + Sync),
) -> Result<i32, Stop> {
    let (team, first) = (Team::new(threads.count() * workers, threads.lockstep.is_some()), OnceLock::new());
    let work = |worker: Worker<'_>| {
        let outcome = probe(worker);
        first.get_or_init(|| outcome);
        team.dismissed.store(true, Relaxed);
    };
    threads.run(&|| match workers {
        1 => work(Worker::new(table, budget.team_meter(), Some(&team)).watched(watcher)),
        _ => take_turns(workers, &|partner| {
            work(Worker::new(table, budget.team_meter(), Some(&team)).watched(watcher).with_partner(partner))
        }),
    });
    first.into_inner().unwrap_or(Err(Stop::Spent))
}
