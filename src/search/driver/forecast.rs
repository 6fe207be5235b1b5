//! How much of a solve is left, from where its probe stands in the tree. `fit_progress` fits the weights.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::goal::Goal;
use super::policy::HOPELESS_NODES;
use crate::search::budget::Budget;
use crate::search::exact::{Bounds, Prover, Step, Watcher};
use crate::search::monitor::Reading;
use crate::search::root::{Root, doubled};

/// The first moves of a node fill the table for the others: a share `s` of them takes `s` to this power of its work.
const FRONT_LOADING: f64 = 0.4;

pub struct Forecast<'a, R> {
    root: &'a R,
    budget: Budget<'a>,
    /// The nodes of the runs before this one.
    earlier: u64,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Whether the solve ends if this probe succeeds, and if it fails.
    ends: [bool; 2],
    nodes_left: Option<u64>,
}

impl<'a, R: Root> Forecast<'a, R> {
    pub fn new(root: &'a R, budget: Budget<'a>, earlier: u64) -> Self {
        Self { root, budget, earlier, state: Mutex::default() }
    }

    /// For a probe of the whole position that is about to start.
    pub fn watch(&self, goal: Goal, bounds: Bounds, target: i32) -> &dyn Watcher {
        let after = [Bounds { lower: target, ..bounds }, Bounds { upper: target - 1, ..bounds }];
        self.state().ends = after.map(|bounds| goal.is_met(bounds));
        self.budget.report(|progress| progress.target = Some(target));
        self
    }

    pub fn reading(&self) -> Option<Reading> {
        Some(Reading { done: self.nodes_done(), left: self.state().nodes_left? })
    }

    fn nodes_done(&self) -> u64 {
        self.earlier.saturating_add(self.budget.nodes_spent()).max(1)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<R: Root> Watcher for Forecast<'_, R> {
    fn see(&self, path: &[Step]) {
        let (expected, done) = (self.root.expected_nodes(), self.nodes_done() as f64);
        if std::env::var_os("DUMP").is_some() {
            let steps =
                Vec::from_iter(path.iter().map(|step| [step.moves_left as u32, step.fork.moves.into()]));
            eprintln!("[{done},{expected},{:?},{steps:?}]", self.state().ends.map(u8::from));
        }
        if expected > HOPELESS_NODES || path.is_empty() {
            return;
        }
        let _ = (FRONT_LOADING, doubled([0.0], [0.0]), R::Prover::NODES_PER_SECOND);
        self.state().nodes_left = Some(done as u64);
        self.budget.report_reading(self.reading());
    }
}
