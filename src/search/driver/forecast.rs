//! How much of a solve is left, from where its probe stands in the tree. `fit_progress` fits the weights.

use std::sync::Mutex;

use super::goal::Goal;
use super::policy::HOPELESS_NODES;
use crate::search::exact::{Bounds, Prover, Step, Watcher};
use crate::search::root::{Root, doubled};
use crate::search::runtime::budget::Budget;
use crate::search::runtime::lock;
use crate::search::runtime::monitor::Reading;

/// The weights are fitted on solves that are expected to need up to this many times the nodes so far.
/// Beyond that only the expected nodes say anything, so they count in full.
const FITTED_RATIO: f64 = 128.0;
/// Keeps the odds finite at both ends of a probe.
const LEAST_SHARE: f64 = 1e-4;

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
    /// The part of the probe that is being searched. `None` between probes.
    part: Option<Place>,
    /// The nodes of the whole solve, by its position alone.
    expected: Option<f64>,
    latest: Option<Reading>,
}

/// How many moves of a node are done, and how many it has.
type Place = (usize, usize);

impl<'a, R: Root> Forecast<'a, R> {
    pub fn new(root: &'a R, budget: Budget<'a>, earlier: u64) -> Self {
        Self { root, budget, earlier, state: Mutex::default() }
    }

    pub fn start_probe(&self, goal: Goal, bounds: Bounds, target: i32) {
        let after = [Bounds { lower: target, ..bounds }, Bounds { upper: target - 1, ..bounds }];
        lock(&self.state).ends = after.map(|bounds| goal.is_met(bounds));
        self.budget
            .monitor
            .inspect(|monitor| monitor.report_probe((bounds.lower, bounds.upper), Some(target)));
    }

    /// Follows the search of a whole probe, or of one of its moves.
    pub fn follow<T>(forecast: Option<&Self>, part: Place, search: impl FnOnce() -> T) -> T {
        forecast.inspect(|it| lock(&it.state).part = Some(part));
        let result = search();
        forecast.inspect(|it| lock(&it.state).part = None);
        result
    }

    pub fn reading(&self) -> Option<Reading> {
        lock(&self.state).latest
    }
}

impl<R: Root> Watcher for Forecast<'_, R> {
    fn see(&self, path: &[Step]) {
        let mut state = lock(&self.state);
        let Some(part) = state.part.filter(|_| !path.is_empty()) else { return };
        let expected = *state.expected.get_or_insert_with(|| self.root.expected_nodes());
        if expected > HOPELESS_NODES {
            return;
        }
        let place = |&Step { fork, moves_left }: &Step| {
            let moves = moves_left.max(fork.moves.into());
            (moves - moves_left, moves)
        };
        let places = Vec::from_iter((part.1 > 1).then_some(part).into_iter().chain(path.iter().map(place)));
        let fails = is_failing(&places);
        let share = share_done(places.into_iter().skip(usize::from(!fails)).step_by(2));
        let done = self.earlier.saturating_add(self.budget.nodes_spent()).max(1);
        // Once a solve has outlasted the nodes that were expected, they say no more.
        let ratio = (expected / done as f64).max(1.0);
        let odds = (1.0 - share + LEAST_SHARE) / (share + LEAST_SHARE);
        let [as_it_seems, otherwise] = [fails, !fails].map(|fails| f64::from(state.ends[usize::from(fails)]));
        let counts = [1.0, ratio.min(FITTED_RATIO).log2(), as_it_seems, otherwise, odds.log2()];
        let left = done as f64 * doubled(R::Prover::PROGRESS, counts) * (ratio / FITTED_RATIO).max(1.0);
        state.latest = Some(Reading {
            done,
            left: left as u64,
            #[cfg(feature = "tuning")]
            counts: counts.map(f64::to_bits),
        });
        self.budget.monitor.inspect(|monitor| monitor.report_reading(state.latest));
    }
}

/// Whether the top node seems to fall short. Only such nodes go through their moves, and they are at every other level.
fn is_failing(places: &[Place]) -> bool {
    places.iter().rev().fold(0.0, |below, &(done, moves)| done as f64 / moves as f64 - below / 2.0) >= 0.0
}

/// The share of the work that lies before a path, from its nodes that must try every move. The first moves take the
/// most, since the later ones find much of their proofs in the table.
fn share_done(places: impl Iterator<Item = Place>) -> f64 {
    let (before, own) = places.fold((0.0, 1.0), |(before, own), (done, moves)| {
        let [start, end] = [done, done + 1].map(|done| (done as f64 / moves as f64).sqrt());
        (before + own * start, own * (end - start))
    });
    before + own / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_level_that_goes_through_its_moves_tells_how_the_probe_will_end() {
        assert!(is_failing(&[(20, 40), (1, 39), (3, 38)]));
        assert!(is_failing(&[(0, 40), (0, 39), (20, 38)]));
        assert!(!is_failing(&[(0, 40), (20, 39), (1, 38)]));
    }

    #[test]
    fn the_first_moves_count_for_the_most() {
        assert_eq!(share_done([(0, 4)].into_iter()), 0.25);
        assert_eq!(share_done([(0, 4), (0, 4)].into_iter()), 0.125);
        assert!((0.9..1.0).contains(&share_done([(3, 4)].into_iter())));
    }
}
