//! From a prover's yes-or-no probes to values and best moves.

use std::cmp::Reverse;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use super::budget::{Budget, Spent};
use super::evaluator::Evaluator;
use super::exact::{Bounds, ProofStore, Prover, Stop, Table, Team, Worker, take_turns};
use super::root::Root;
use super::rules::{Gain, MoveId, Rules};
use super::threads::Threads;

/// A probe gets this many nodes on one thread before the others are woken for it.
const SOLO_NODES: u64 = 2000;
/// A smaller table lies in the cache, and leaves no wait for a second worker to fill.
const FEWEST_BYTES_FOR_TURNS: usize = 4 << 20;

/// The exact search of one root and of what follows from it.
pub struct Proof<'a, R: Root> {
    root: &'a R,
    pub prover: &'a R::Prover,
    table: &'a mut Table,
    threads: &'a Threads,
    budget: Budget<'a>,
}

impl<'a, R: Root> Proof<'a, R> {
    /// Keeps what the store holds if that serves this root, and otherwise clears it.
    pub fn new(root: &'a R, store: &'a mut ProofStore, threads: &'a Threads, budget: Budget<'a>) -> Self {
        let (prover, table) = store.open(|prover| root.can_use(prover), |cpu| root.prover(cpu));
        Self { root, prover, table, threads, budget }
    }

    pub fn table(&self) -> &Table {
        self.table
    }

    pub fn with_budget(&mut self, budget: Budget<'a>) -> &mut Self {
        self.budget = budget;
        self
    }

    pub fn value(&mut self, board: &R::Board) -> Result<i32, Spent> {
        self.narrow(board, &mut self.prover.bounds(board), self.prover.first_guess(board))
    }

    /// Closes `bounds` on the value, probing outwards from `guess`. They stay true if the budget ends.
    pub fn narrow(&mut self, board: &R::Board, bounds: &mut Bounds, mut guess: i32) -> Result<i32, Spent> {
        while bounds.lower < bounds.upper {
            guess = self.narrow_once(board, bounds, guess)?;
        }
        Ok(bounds.lower)
    }

    /// One step of `narrow`. Returns the next guess.
    pub fn narrow_once(&mut self, board: &R::Board, bounds: &mut Bounds, guess: i32) -> Result<i32, Spent> {
        let target = guess.clamp(bounds.lower + 1, bounds.upper);
        let result = self.probe(board, target, self.budget)?;
        bounds.learn(target, result);
        Ok(result)
    }

    /// Some move worth at least `value`, which must be a proven lower bound.
    ///
    /// The proof of one move is usually in the table, while refuting another can take as long as the
    /// whole solve. So the moves take turns, with a growing allowance of nodes.
    pub fn move_reaching(&mut self, board: &R::Board, value: i32) -> Result<MoveId, Spent> {
        let likely = self.likely_move(board, value);
        let rank = |mv| if Some(mv) == likely { i32::MAX } else { self.root.evaluator().rank(board, mv) };
        let mut ranked = Vec::from_iter(self.root.rules().moves(board).map(|mv| (Reverse(rank(mv)), mv)));
        ranked.sort_unstable();
        let mut open = Vec::from_iter(ranked.into_iter().map(|(_, mv)| mv));
        let mut allowance: u64 = 4;
        while open.len() > 1 {
            let mut undecided = Vec::new();
            for (turn, &mv) in open.iter().enumerate() {
                let nodes = if turn == 0 { allowance.saturating_mul(open.len() as u64) } else { allowance };
                match self.reaches(board, mv, value, self.budget.at_most(nodes)) {
                    Ok(true) => return Ok(mv),
                    Ok(false) => {}
                    Err(Spent) if self.budget.is_spent() => return Err(Spent),
                    Err(Spent) => undecided.push(mv),
                }
            }
            open = undecided;
            allowance = allowance.saturating_mul(8);
        }
        open.first().copied().ok_or(Spent)
    }

    fn likely_move(&self, board: &R::Board, value: i32) -> Option<MoveId> {
        // A bound that took no search has left nothing in the table.
        if value <= self.prover.bounds(board).lower {
            return None;
        }
        self.prover.likely_move(&mut Worker::new(self.table, self.budget.meter(), None), board, value)
    }

    /// The lowest move worth at least `value`, which must be a proven lower bound.
    pub fn lowest_move_reaching(&mut self, board: &R::Board, value: i32) -> Result<MoveId, Spent> {
        for mv in self.root.rules().moves(board) {
            if self.reaches(board, mv, value, self.budget)? {
                return Ok(mv);
            }
        }
        Err(Spent)
    }

    /// Whether a move is worth at least `value`.
    pub fn reaches(
        &mut self,
        board: &R::Board,
        mv: MoveId,
        value: i32,
        budget: Budget<'_>,
    ) -> Result<bool, Spent> {
        budget.meter().visit()?;
        let (after, points) = self.root.rules().play(board, mv);
        let gain = Gain(points);
        Ok(gain.value(self.bound(&after, gain.target(value), budget)?) >= value)
    }

    /// A lower bound of `target` or more, or else a smaller upper bound.
    pub fn bound(&mut self, board: &R::Board, target: i32, budget: Budget<'_>) -> Result<i32, Spent> {
        self.prover.bounds(board).answer(target).map_or_else(|| self.probe(board, target, budget), Ok)
    }

    fn probe(&mut self, board: &R::Board, target: i32, budget: Budget<'_>) -> Result<i32, Spent> {
        let mut alone = true;
        loop {
            let outcome = match (alone, self.threads.count() * self.workers_per_thread() > 1) {
                (_, false) => self.probe_alone(board, target, budget),
                (true, _) => self.probe_alone(board, target, budget.at_most(SOLO_NODES)),
                (false, _) => self.probe_in_team(board, target, budget),
            };
            match outcome {
                Ok(result) => return Ok(result),
                Err(Stop::Crowded) => self.table.grow(self.threads),
                Err(_) if budget.is_spent() || !alone => return Err(Spent),
                Err(_) => alone = false,
            }
        }
    }

    fn probe_alone(&self, board: &R::Board, target: i32, budget: Budget<'_>) -> Result<i32, Stop> {
        self.prover.probe(&mut Worker::new(self.table, budget.meter(), None), board, target)
    }

    fn workers_per_thread(&self) -> usize {
        let takes_turns = R::Prover::TAKES_TURNS && self.table.bytes_in_use() >= FEWEST_BYTES_FOR_TURNS;
        self.threads.lockstep.unwrap_or(if takes_turns { 2 } else { 1 })
    }

    /// The first worker to end speaks for all.
    fn probe_in_team(&self, board: &R::Board, target: i32, budget: Budget<'_>) -> Result<i32, Stop> {
        let (prover, table, workers) = (self.prover, &*self.table, self.workers_per_thread());
        let team = Team::new(self.threads.count() * workers, self.threads.lockstep.is_some());
        let first = OnceLock::new();
        let work = |mut worker: Worker<'_>| {
            let outcome = prover.probe(&mut worker, board, target);
            first.get_or_init(|| outcome);
            team.dismissed.store(true, Relaxed);
        };
        self.threads.run(&|| match workers {
            1 => work(Worker::new(table, budget.team_meter(), Some(&team))),
            _ => take_turns(workers, &|partner| {
                work(Worker::new(table, budget.team_meter(), Some(&team)).with_partner(partner))
            }),
        });
        first.into_inner().unwrap_or(Err(Stop::Spent))
    }
}
