//! Checking entries against their assignment.

mod cases;
mod dox;
mod entry;
mod readings;
mod sos;
mod speed;
mod verdict;

use entry::{Case, Checked, Entry, Stop};
pub use verdict::{Check, Example, Verdict};

use super::entrant::Entrant;
use super::halt::Halt;
use super::process::caller::{Caller, Conditions};
use super::process::jobs::in_parallel;
use super::protocol::refereed::Refereed;
use crate::play::stable_rng::StableRng;
use crate::{Error, Monitor};

/// The most calls spent on making one failing case smaller.
const SHRINKING_CALLS: usize = 40;

/// The cases of one check, and what is right on them.
pub struct Test<G> {
    name: &'static str,
    /// Whether the program must take its nodes or plies from a placeholder.
    sets_search: bool,
    cases: Vec<Case<G>>,
    /// Makes a case fair to this check, if it can be.
    admit: fn(Case<G>) -> Option<Case<G>>,
    judge: fn(&Entry<'_>, &Case<G>) -> Checked,
}

/// A game whose course asks for a program.
pub trait Assignment: Refereed {
    /// There is at least one, and the first has a case.
    fn tests(rng: &mut StableRng) -> Vec<Test<Self>>;

    /// Adds what is reported and not judged.
    fn remark(_entry: &Entry<'_>, _tests: &[Test<Self>], _checks: &mut Vec<Check>) -> Result<(), Halt> {
        Ok(())
    }
}

/// The verdicts in the order of the entrants, without those that an interruption cut short.
pub fn check_entries<G: Assignment>(
    entrants: &[Entrant],
    seed: u64,
    conditions: Conditions,
    monitor: &Monitor,
    mut progress: impl FnMut(usize),
) -> Result<Vec<Verdict>, Error> {
    let (mut tests, mut verdicts) = (G::tests(&mut StableRng::new(seed, 0)), Vec::new());
    tests.iter_mut().for_each(|test| test.cases.sort_by_key(Case::size));
    let programs = entrants.iter().filter_map(|entrant| Some((&entrant.name, entrant.program()?)));
    let check = |(place, (name, program)): (usize, (&String, _))| {
        let entry = Entry { caller: Caller::new(conditions, monitor)?, program };
        Ok((place, verdict(name, &entry, &tests)?))
    };
    in_parallel(programs.enumerate(), conditions.jobs.min(entrants.len()), monitor, check, |finished| {
        verdicts.extend(finished);
        progress(verdicts.len());
        Ok(())
    })?;
    verdicts.sort_by_key(|(place, _)| *place);
    Ok(verdicts.into_iter().map(|(_, verdict)| verdict).collect())
}

fn verdict<G: Assignment>(name: &str, entry: &Entry<'_>, tests: &[Test<G>]) -> Result<Verdict, Halt> {
    let (mut checks, mut untested) = (Vec::new(), Vec::new());
    let obstacle = entry.obstacle(&tests[0].cases[0])?;
    for test in tests {
        match &obstacle {
            Some(example) => checks.push(Check::new(test.name, Some(example.clone()))),
            None if test.sets_search && !entry.program.mentions(G::SEARCH_PLACEHOLDER) => {
                untested.push(test.name)
            }
            None => checks.push(Check::new(test.name, test.smallest_failure(entry)?)),
        }
    }
    if obstacle.is_none() && untested.is_empty() {
        G::remark(entry, tests, &mut checks)?;
    }
    Ok(Verdict { player: name.to_owned(), checks, untested })
}

impl<G: Refereed> Test<G> {
    fn new(name: &'static str, cases: Vec<Case<G>>, judge: fn(&Entry<'_>, &Case<G>) -> Checked) -> Self {
        Self { name, sets_search: false, cases, admit: Some, judge }
    }

    /// The first case that fails, with moves and plies taken off for as long as it fails in the same way.
    fn smallest_failure(&self, entry: &Entry<'_>) -> Result<Option<Example>, Halt> {
        let failure = |case: &Case<G>| match (self.judge)(entry, case) {
            Ok(()) => None,
            Err(Stop::Failed(example)) => Some(Ok((case.clone(), *example))),
            Err(Stop::Halted(halt)) => Some(Err(halt)),
        };
        let Some((case, mut example)) = self.cases.iter().find_map(failure).transpose()? else {
            return Ok(None);
        };
        let mut untried = case.smaller();
        for _ in 0..SHRINKING_CALLS {
            let next = std::iter::from_fn(|| untried.pop()).find_map(self.admit);
            let Some(smaller) = next.filter(|_| !example.timed_out) else { break };
            match failure(&smaller).transpose()? {
                Some((_, other)) if other.timed_out => break,
                Some((case, other)) if other.has_answered == example.has_answered => {
                    (untried, example) = (case.smaller(), other);
                }
                _ => {}
            }
        }
        Ok(Some(example))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts<G: Assignment>(seed: u64) -> Vec<usize> {
        G::tests(&mut StableRng::new(seed, 0)).iter().map(|test| test.cases.len()).collect()
    }

    #[test]
    fn every_seed_finds_cases_of_every_kind() {
        for seed in 0..8 {
            assert_eq!(counts::<crate::dots::Position>(seed), [12, 16, 34, 6, 10, 10]);
            assert_eq!(counts::<crate::sos::Position>(seed), [16, 20, 7, 6, 4, 8, 20]);
        }
    }
}
