//! A long solve, which pauses now and then so that its work can be saved.

use std::time::Duration;

use super::analysis::Analysis;
use super::budget::Budget;
use super::exact::Table;
use super::results::Results;
use super::root::Root;
use super::rules::MoveId;
use super::solution::Solution;

/// A stint starts again from the root, so a shorter one might never reach new ground.
const SHORTEST_STINT: Duration = Duration::from_millis(10);

/// What the proof leaves of a limit for an estimate and a move to show: this share, up to this much.
const CLOSING_SHARE: f64 = 0.02;
const CLOSING_NODES: u64 = 2_000_000;
const CLOSING_TIME: Duration = Duration::from_secs(1);

pub struct Stints<'a> {
    /// What earlier runs have proven.
    pub results: Results,
    pub length: Duration,
    /// Called between stints and at the end, with the nodes of this run so far.
    pub save: &'a mut (dyn FnMut(&Results, &Table, u64) + Send),
}

impl Stints<'_> {
    /// Unlike a plain solve, this goes to the proof at once and makes its estimates last.
    pub fn run<'a, R: Root>(self, mut analysis: Analysis<'a, R>, budget: Budget<'a>) -> Solution<MoveId> {
        analysis.recall(self.results);
        let proving = budget.leaving(CLOSING_SHARE, CLOSING_NODES, CLOSING_TIME);
        // A node limit can end a stint too, with a few nodes left over from the threads' leases.
        while let stint = proving.for_at_most(self.length.max(SHORTEST_STINT))
            && analysis.prove_all(stint).is_err()
            && stint.is_halted()
            && !proving.is_spent()
        {
            (self.save)(&analysis.results(), analysis.table(), budget.nodes_spent());
        }
        let solution = analysis.run(budget.at_most(CLOSING_NODES));
        (self.save)(&analysis.results(), analysis.table(), budget.nodes_spent());
        solution
    }
}
