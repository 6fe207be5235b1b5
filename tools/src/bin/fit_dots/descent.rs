//! Gradient descent on the network, by the Adam rule (a running mean and spread of each weight's slope).

use fastrand::Rng;
use napkin::unstable::POINT;
use napkin::unstable::dots::{Offer, group_of};

use crate::games::{Family, Label, opener_gets};
use crate::model::Model;
use crate::network::{Network, Pass};

const FIRST_RATE: f32 = 0.008;
/// These two hold back the weights of rare shapes.
const DECAY: f32 = 0.05;
const DAMPING: f32 = 5.0;
/// How much the order of a position's lines matters, beside the values.
const ORDER_IMPORTANCE: f32 = 4.0;
/// Keeps the running means of an idle weight out of the slow subnormal numbers.
const FLOOR: f32 = 1e-12;
/// The labels in one step, at least.
const BATCH: usize = 2048;

/// A label, cut down to what the network needs.
pub struct Sample {
    shapes: Box<[u16]>,
    outlook: usize,
    /// The sum of the weighted terms, in points, and how much the network's result counts beside it.
    terms: f32,
    trust: f32,
    offer: Offer,
    value: f32,
}

impl Sample {
    pub fn all(families: &[Family], model: &Model) -> Vec<Vec<Self>> {
        let points = |value: i32| value as f32 / POINT as f32;
        let sample = |label: &Label| Self {
            shapes: label.fight.shapes.numbers().into(),
            outlook: label.fight.outlook(),
            terms: points(label.fight.weighted(&model.weights)),
            trust: points(label.fight.faded(|_| POINT)),
            offer: label.offer,
            value: points(label.value),
        };
        families.iter().map(|family| family.iter().map(sample).collect()).collect()
    }

    /// The same label, without the shapes of one of the groups.
    pub fn without(&self, group: usize) -> Self {
        let shapes = self.shapes.iter().copied().filter(|&shape| group_of(shape) != group).collect();
        Self { shapes, ..*self }
    }

    /// What the line that led here gets, if the board is worth `rest`.
    fn merit(&self, rest: f32) -> f32 {
        opener_gets(self.offer, (rest * POINT as f32) as i32) as f32 / POINT as f32
    }
}

/// Goes through the families several times, in ever smaller steps.
pub fn descend(network: &mut Network, mut families: Vec<&[Sample]>, passes: usize, rng: &mut Rng) {
    let (mut slopes, mut means, mut squares) = (Network::zero(), Network::zero(), Network::zero());
    let total = passes * families.iter().map(|family| family.len()).sum::<usize>();
    let (mut seen, mut gathered) = (0, 0);
    for _ in 0..passes {
        rng.shuffle(&mut families);
        for family in &families {
            blame(network, &mut slopes, family);
            gathered += family.len();
            if gathered < BATCH {
                continue;
            }
            seen += std::mem::take(&mut gathered);
            let rate = FIRST_RATE * (1.0 - seen as f32 / total as f32);
            let history = means.0.iter_mut().zip(&mut squares.0);
            for ((weight, slope), (mean, square)) in network.0.iter_mut().zip(&mut slopes.0).zip(history) {
                let slope = std::mem::take(slope);
                *mean = 0.9 * *mean + 0.1 * slope + FLOOR;
                *square = 0.99 * *square + 0.01 * slope * slope + FLOOR;
                *weight -= rate * (*mean / (square.sqrt() + DAMPING) + DECAY * *weight);
            }
        }
    }
}

/// The error has two parts: each estimate's squared miss, and how far the odds that the estimates give
/// the lines of a family are from those that the labels give them.
fn blame(network: &Network, slopes: &mut Network, family: &[Sample]) {
    let passes: Vec<Pass> =
        family.iter().map(|sample| network.weigh(sample.outlook, &sample.shapes)).collect();
    let estimate = |index: usize| family[index].terms + family[index].trust * passes[index].result;
    let given = odds((0..family.len()).map(|index| family[index].merit(estimate(index))).collect());
    let wanted = odds(family.iter().map(|sample| sample.merit(sample.value)).collect());
    for (index, sample) in family.iter().enumerate() {
        // Where the taker would decline, a better board is better for the opener too.
        let declines = sample.offer.gain_by_declining((estimate(index) * POINT as f32) as i32, POINT) > 0;
        let misjudged = (given[index] - wanted[index]) * if declines { 1.0 } else { -1.0 };
        let slope = estimate(index) - sample.value + ORDER_IMPORTANCE * misjudged;
        network.blame(slopes, sample.outlook, &sample.shapes, &passes[index], slope * sample.trust);
    }
}

/// Shares of 1, that grow about e-fold with each point. Unlike `exp`, products are alike on every machine.
fn odds(mut merits: Vec<f32>) -> Vec<f32> {
    let best = merits.iter().copied().fold(f32::MIN, f32::max);
    for merit in &mut merits {
        *merit = (0..4).fold((1.0 + (*merit - best) / 16.0).max(0.0), |power, _| power * power);
    }
    let total: f32 = merits.iter().sum();
    merits.iter().map(|merit| merit / total).collect()
}
