//! The terms of an estimate, for people.

use super::control::ControlFight;
use super::features::{Features, Rest};
use super::network;
use super::shapes::{GROUPS, OUTLOOKS, group_of};
use super::terms::{PHASES, TERMS};
use super::weights::WEIGHTS;
use crate::dots::structure::Independent;
use crate::search::evaluator::Term;
use crate::search::rules::POINT;
use crate::text::counted;

const OUTLOOK_NAMES: [&str; OUTLOOKS] = [
    "the mover wins control",
    "the opponent wins control",
    "the mover wants an odd number of long chains in the large clusters",
    "the mover wants an even number of long chains in the large clusters",
    "a small cluster can still turn the fight",
    "a small cluster can still turn the fight",
];

/// Parts that add up to [`Features::estimate`].
pub fn terms(features: &Features) -> Vec<Term> {
    let mut terms = Vec::new();
    if features.offer.boxes > 0 {
        let finding =
            format!("{} on offer; the other terms are for the board without", boxes(features.offer.boxes));
        terms.push(term("captures", finding, features.offer.boxes * POINT));
    }
    match &features.rest {
        Rest::Endgame(independent) => {
            terms.push(term("endgame", listed(independent), independent.endgame.value() * POINT));
        }
        Rest::Contested(fight) => {
            terms.extend(fight.phase().into_iter().flat_map(|phase| weighted_terms(fight, phase)));
            terms.extend(network_terms(fight));
        }
        Rest::Open => terms.push(term("open board", "too early to tell who gets control".to_owned(), 0)),
    }
    if features.offer.declinable > 0 {
        let gain = features.offer.gain_by_declining(features.rest.estimate_by(ControlFight::estimate), POINT);
        let pays = if gain > 0 { "pays" } else { "does not pay" };
        let finding =
            format!("leaving the last {} to pass the move on {pays}", boxes(features.offer.declinable));
        terms.push(term("declining", finding, gain));
    }
    terms
}

fn weighted_terms(fight: &ControlFight, phase: usize) -> impl Iterator<Item = Term> {
    let counts = fight.counts();
    (0..TERMS.len()).filter(move |&index| counts[index] != 0).map(move |index| {
        let (name, what) = TERMS[index];
        let finding = match index {
            0 => PHASES[phase].to_owned(),
            _ => format!("{what}: {}", counts[index]),
        };
        term(name, finding, WEIGHTS[phase][index] * counts[index])
    })
}

/// The share of each group of shapes. The totals get what is left, which includes the thresholds.
fn network_terms(fight: &ControlFight) -> Vec<Term> {
    let outlook = fight.outlook();
    let mut left = fight.faded(|shapes| network::weigh(outlook, shapes));
    let mut terms = Vec::new();
    // A cluster is two shapes.
    for (group, (noun, each)) in (1..).zip([("cluster", 2), ("ring", 1), ("junction", 1)]) {
        let count = fight.shapes.numbers().iter().filter(|&&shape| group_of(shape) == group).count() / each;
        if count > 0 {
            let share =
                fight.faded(|shapes| network::share(outlook, shapes, |shape| group_of(shape) == group));
            let finding = format!("the network's view of {}", counted(count as u64, noun));
            terms.push(term(GROUPS[group].1, finding, share));
            left -= share;
        }
    }
    let finding = format!("a stake of {}; {}", fight.stake(), OUTLOOK_NAMES[outlook]);
    terms.push(term(GROUPS[0].1, finding, left));
    terms
}

fn listed(independent: &Independent) -> String {
    let short_chains = independent.short_chains.iter().sum();
    let [short, long, loops] =
        [(short_chains, "short chain"), (independent.long_chains, "long chain"), (independent.loops, "loop")]
            .map(|(count, noun)| counted(count as u64, noun));
    format!("{short}, {long} and {loops}, valued exactly")
}

fn boxes(count: i32) -> String {
    counted(count as u64, "box")
}

fn term(name: &'static str, finding: String, estimate: i32) -> Term {
    Term { name, finding, points: f64::from(estimate) / f64::from(POINT) }
}
