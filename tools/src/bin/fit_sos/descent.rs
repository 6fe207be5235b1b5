//! Gradient descent on a network, by the Adam rule (a running mean and spread of each weight's slope).

use fastrand::Rng;
use napkin::unstable::sos::{Network, UNITS, Units};

const FIRST_RATE: f32 = 0.01;
const DECAY: f32 = 0.01;
/// Keeps the running means of an idle weight out of the slow subnormal numbers.
const FLOOR: f32 = 1e-12;

pub struct Descent<const INPUTS: usize> {
    pub network: Network<INPUTS>,
    slopes: Network<INPUTS>,
    means: Network<INPUTS>,
    squares: Network<INPUTS>,
}

impl<const INPUTS: usize> Descent<INPUTS> {
    pub fn new(rng: &mut Rng) -> Self {
        let zeros = || Network { inputs: [[0.0; UNITS]; INPUTS], output: [0.0; UNITS] };
        let mut network = zeros();
        rows(&mut network).flatten().for_each(|weight| *weight = 0.4 * (rng.f32() - 0.5));
        Self { network, slopes: zeros(), means: zeros(), squares: zeros() }
    }

    /// Takes the error's slope with respect to a result, and returns those with respect to its sums.
    pub fn blame_result(&mut self, sums: &Units, slope: f32) -> Units {
        std::array::from_fn(|unit| {
            self.slopes.output[unit] += slope * sums[unit].max(0.0);
            if sums[unit] > 0.0 { slope * self.network.output[unit] } else { 0.0 }
        })
    }

    /// Passes the sums' slopes on to some inputs, the first of them being input number `first`.
    pub fn blame_inputs(&mut self, first: usize, inputs: &[f32], slopes: &Units) {
        for (row, input) in self.slopes.inputs[first..].iter_mut().zip(inputs) {
            row.iter_mut().zip(slopes).for_each(|(total, slope)| *total += input * slope);
        }
    }

    /// Moves the weights against the slopes gathered since the last step, less far as the steps run out.
    pub fn step(&mut self, step: usize, steps: usize) {
        let rate = FIRST_RATE * (1.0 - step as f32 / steps as f32);
        let history = rows(&mut self.means).zip(rows(&mut self.squares));
        for ((weights, slopes), (means, squares)) in
            rows(&mut self.network).zip(rows(&mut self.slopes)).zip(history)
        {
            for unit in 0..UNITS {
                let slope = std::mem::take(&mut slopes[unit]);
                means[unit] = 0.9 * means[unit] + 0.1 * slope + FLOOR;
                squares[unit] = 0.99 * squares[unit] + 0.01 * slope * slope + FLOOR;
                weights[unit] -= rate * (means[unit] / (squares[unit].sqrt() + 1e-3) + DECAY * weights[unit]);
            }
        }
    }

    /// The weights as they will be written, to two decimals.
    pub fn finish(mut self) -> Network<INPUTS> {
        rows(&mut self.network)
            .flatten()
            .for_each(|weight| *weight = (*weight * 100.0).round() / 100.0 + 0.0);
        self.network
    }
}

fn rows<const INPUTS: usize>(network: &mut Network<INPUTS>) -> impl Iterator<Item = &mut Units> {
    network.inputs.iter_mut().chain([&mut network.output])
}
