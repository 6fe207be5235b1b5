//! Solving many positions.
//!
//! They are first tried side by side, one to a thread, with few nodes each. That settles small positions.
//! Each of the others then gets all the threads and the large table.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use crate::search::runtime::threads::Threads;
use crate::{Detail, Engine, Error, Game, Limits, Outcome, Solution, Solver, Value};

const QUICK_NODES: u64 = 50_000;
const QUICK_TABLE_MEGABYTES: usize = 2;

pub struct Solvers {
    pub large: Solver,
    /// One for each thread, or none when there is only one thread.
    small: Mutex<Vec<Solver>>,
    threads: Threads,
}

impl Solvers {
    pub fn new(threads: usize, megabytes: usize) -> Result<Self, Error> {
        let small_count = if threads > 1 { threads } else { 0 };
        let small_megabytes = (small_count * QUICK_TABLE_MEGABYTES).min(megabytes / 2);
        let small =
            (0..small_count).map(|_| Engine::up_to(1, (small_megabytes.max(1) << 20) / threads).map(Solver));
        // The whole size is tried first, so that an error names the number that was asked for.
        drop(Solver::new(1, megabytes)?);
        let large = Solver::new(threads, megabytes - small_megabytes)?;
        Ok(Self {
            large,
            small: Mutex::new(small.map_while(Result::ok).collect()),
            threads: Threads::new(threads),
        })
    }

    /// Does nothing if there is only one thread.
    pub fn side_by_side<T: Sync>(&self, items: &[T], work: impl Fn(&mut Solver, &T) + Sync) {
        let next = AtomicUsize::new(0);
        self.threads.run(&|| {
            let Some(mut solver) = self.small.lock().ok().and_then(|mut idle| idle.pop()) else { return };
            while let Some(item) = items.get(next.fetch_add(1, Relaxed)) {
                work(&mut solver, item);
            }
            if let Ok(mut idle) = self.small.lock() {
                idle.push(solver);
            }
        });
    }

    /// The value of every move of each position. It stops short if the limits' monitor cancels it.
    pub fn label<G: Game>(&mut self, positions: &[G], limits: &Limits) -> Vec<Solution<G::Move>> {
        let detail = Detail { proof_only: true, ..Detail::default().all_moves() };
        let tries = Vec::from_iter(positions.iter().map(|position| (position, OnceLock::new())));
        let quick = quick_request(limits, detail).0;
        self.side_by_side(&tries, |solver, (position, found)| {
            found.get_or_init(|| solver.analyse(*position, &quick, detail));
        });
        let finish = |(position, found): (&G, OnceLock<_>)| {
            let found = found.into_inner().filter(|solution| is_complete(position, solution, detail));
            found.unwrap_or_else(|| self.large.analyse(position, limits, detail))
        };
        tries.into_iter().map(finish).collect()
    }
}

/// The limits and the detail of a position's quick try.
pub fn quick_request(limits: &Limits, detail: Detail) -> (Limits, Detail) {
    match is_quick(limits) {
        true => (limits.clone(), detail),
        false => (limits.clone().nodes(QUICK_NODES), Detail { proof_only: true, ..detail }),
    }
}

/// Whether the limits are so tight that the quick try is all that a position gets.
pub fn is_quick(limits: &Limits) -> bool {
    limits.nodes.is_some_and(|nodes| nodes <= 4 * QUICK_NODES)
        || limits.time.is_some_and(|time| time <= Duration::from_millis(50))
}

/// What a quick try has spent counts against the position's limits.
pub fn limits_after(limits: &Limits, nodes: u64, time: Duration) -> Limits {
    Limits {
        nodes: limits.nodes.map(|limit| limit.saturating_sub(nodes)),
        time: limits.time.map(|limit| limit.saturating_sub(time)),
        ..limits.clone()
    }
}

/// Whether all that was asked for is proven.
pub fn is_complete<G: Game>(position: &G, solution: &Solution<G::Move>, detail: Detail) -> bool {
    let is_proven =
        |value: Value| value.exact().is_some() || detail.outcome_only && outcome(position, value).is_some();
    is_proven(solution.value) && solution.moves.iter().all(|&(_, value)| is_proven(value))
}

/// Who wins, if the bounds on a value of the position or of its moves settle that.
pub fn outcome(position: &impl Game, value: Value) -> Option<Outcome> {
    Outcome::of(position.lead(), value)
}
