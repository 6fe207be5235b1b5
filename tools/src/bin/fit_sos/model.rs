//! Fitting the two networks to solved positions.

use std::ops::Range;

use fastrand::Rng;
use napkin::Game;
use napkin::sos::Position;
use napkin::unstable::sos::{self, COUNTS, Counts, FLAGS, Network, Prospect, RANKING_INPUTS, UNITS, Units};
use napkin_tools::{Outcome, below};

use crate::descent::Descent;
use crate::positions::Solved;

/// Steps of descent, and examples in each.
const VALUE_STEPS: (usize, usize) = (30_000, 128);
const RANKING_STEPS: (usize, usize) = (15_000, 32);

/// One best move is enough, but this share of the credit is spread over all of them.
const SHARED_CREDIT: f32 = 0.3;

pub struct Weights {
    pub value: Network<COUNTS>,
    pub ranking: Network<RANKING_INPUTS>,
}

/// A board, and its value beyond the points of its run.
struct Valued {
    counts: Counts,
    value: f32,
}

/// A board, and its moves with whether each is best.
struct Choice {
    counts: Counts,
    moves: Vec<(Prospect, bool)>,
}

pub struct Examples {
    values: Vec<Valued>,
    choices: Vec<Choice>,
}

impl Examples {
    pub fn new(lessons: &[Solved]) -> Outcome<Self> {
        let (mut examples, mut rng) = (Self { values: Vec::new(), choices: Vec::new() }, Rng::with_seed(3));
        for lesson in lessons {
            examples.add_value(&lesson.position, lesson.value());
            let prospects = sos::prospects(&lesson.position);
            for &(mv, _) in &prospects {
                // A search seldom meets what follows a blunder.
                let loss = lesson.loss(mv);
                if rng.f32() * (1 + (loss - 1).max(0).pow(2)) as f32 <= 0.7 {
                    let mut after = lesson.position.clone();
                    let (points, value) = (after.play(mv)? as i32, lesson.value() - loss);
                    examples.add_value(&after, if points > 0 { value - points } else { -value });
                }
            }
            let moves: Vec<_> =
                prospects.iter().map(|&(mv, prospect)| (prospect, lesson.loss(mv) == 0)).collect();
            if moves.iter().all(|&(_, best)| !best) {
                return Err(format!("no best move of {} is considered", lesson.position).into());
            }
            if moves.iter().any(|&(_, best)| !best) {
                examples.choices.push(Choice { counts: sos::findings(&lesson.position).counts, moves });
            }
        }
        Ok(examples)
    }

    fn add_value(&mut self, position: &Position, value: i32) {
        let findings = sos::findings(position);
        if !findings.drawn {
            self.values.push(Valued { counts: findings.counts, value: (value - findings.run as i32) as f32 });
        }
    }

    /// Fits both networks, blind to the counts in `hidden`.
    pub fn fit(&self, hidden: &Range<usize>) -> Weights {
        let mut weights = Weights { value: self.fit_value(hidden), ranking: self.fit_ranking(hidden) };
        weights.value.inputs[hidden.clone()].fill([0.0; UNITS]);
        weights.ranking.inputs[hidden.clone()].fill([0.0; UNITS]);
        weights
    }

    /// The mean distance in points between the estimates and the values.
    pub fn mean_error(&self, weights: &Weights) -> f64 {
        let error =
            |example: &Valued| f64::from((weights.value.weigh(&example.counts) - example.value).abs());
        self.values.iter().map(error).sum::<f64>() / self.values.len() as f64
    }

    /// Least squares, except that no error pulls harder than one of a point.
    fn fit_value(&self, hidden: &Range<usize>) -> Network<COUNTS> {
        let (mut rng, (steps, batch)) = (Rng::with_seed(4), VALUE_STEPS);
        let mut descent = Descent::new(&mut rng);
        for step in 0..steps {
            for _ in 0..batch {
                let example = &self.values[below(self.values.len(), &mut rng)];
                let counts = without(example.counts, hidden);
                let sums = descent.network.add([0.0; UNITS], 0, &counts);
                let error = descent.network.result(&sums) - example.value;
                let slopes = descent.blame_result(&sums, error.clamp(-1.0, 1.0));
                descent.blame_inputs(0, &counts, &slopes);
            }
            descent.step(step, steps);
        }
        descent.finish()
    }

    /// Makes a best move as likely as possible, when moves are drawn with the odds that the network gives.
    fn fit_ranking(&self, hidden: &Range<usize>) -> Network<RANKING_INPUTS> {
        let (mut rng, (steps, batch)) = (Rng::with_seed(5), RANKING_STEPS);
        let mut descent = Descent::new(&mut rng);
        for step in 0..steps {
            for _ in 0..batch {
                let choice = &self.choices[below(self.choices.len(), &mut rng)];
                blame_choice(&mut descent, &without(choice.counts, hidden), &choice.moves);
            }
            descent.step(step, steps);
        }
        descent.finish()
    }
}

fn blame_choice(descent: &mut Descent<RANKING_INPUTS>, counts: &Counts, moves: &[(Prospect, bool)]) {
    let board = descent.network.add([0.0; UNITS], 0, counts);
    let sums: Vec<Units> = moves.iter().map(|(prospect, _)| prospect.sums(&descent.network, board)).collect();
    let merits: Vec<f32> = sums.iter().map(|sums| descent.network.result(sums)).collect();
    let top = merits.iter().copied().fold(f32::MIN, f32::max);
    let odds: Vec<f32> = merits.iter().map(|merit| (merit - top).max(-30.0).exp()).collect();
    let best_odds = || odds.iter().zip(moves).filter(|(_, (_, best))| *best).map(|(odds, _)| odds);
    let (total, best_total, best_count) =
        (odds.iter().sum::<f32>(), best_odds().sum::<f32>(), best_odds().count());

    let mut board_slopes = [0.0; UNITS];
    for ((&(prospect, best), sums), odds) in moves.iter().zip(&sums).zip(&odds) {
        let credit = (1.0 - SHARED_CREDIT) * odds / best_total + SHARED_CREDIT / best_count as f32;
        let slopes = descent.blame_result(sums, odds / total - if best { credit } else { 0.0 });
        for flag in (0..FLAGS).filter(|flag| prospect.flags >> flag & 1 == 1) {
            descent.blame_inputs(COUNTS + flag, &[1.0], &slopes);
        }
        prospect.sizes.inspect(|sizes| descent.blame_inputs(COUNTS + FLAGS, sizes, &slopes));
        board_slopes.iter_mut().zip(slopes).for_each(|(total, slope)| *total += slope);
    }
    descent.blame_inputs(0, counts, &board_slopes);
}

fn without(mut counts: Counts, hidden: &Range<usize>) -> Counts {
    counts[hidden.clone()].fill(0.0);
    counts
}
