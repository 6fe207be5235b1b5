//! The evaluation's network in fractions, with the slopes of its result.

use std::array::from_fn;

use fastrand::Rng;
use napkin::unstable::dots::{CASES, ONE, OUTLOOKS, SHAPE_ONE, SHAPES, UNITS};

/// The numbers of one outlook: its cases' rows, their thresholds and their weights.
const PER_OUTLOOK: usize = CASES * (UNITS + 2);

/// Every weight, in the order of `network.bin`.
pub struct Network(pub Vec<f32>);

/// What the network worked out for one board.
pub struct Pass {
    units: [f32; UNITS],
    cases: [f32; CASES],
    pub result: f32,
}

impl Network {
    pub fn zero() -> Self {
        Self(vec![0.0; SHAPES * UNITS + OUTLOOKS * PER_OUTLOOK])
    }

    /// Its result starts at 0. The rows of the shapes do too, so that one never seen adds nothing.
    pub fn new(rng: &mut Rng) -> Self {
        let mut network = Self::zero();
        for outlook in network.0[SHAPES * UNITS..].chunks_mut(PER_OUTLOOK) {
            let (rows, rest) = outlook.split_at_mut(CASES * UNITS);
            rows.fill_with(|| 0.5 * (rng.f32() - 0.5));
            rest.copy_from_slice(&[[0.1; CASES], from_fn(|case| [0.2, -0.2][case % 2])].concat());
        }
        network
    }

    pub fn weigh(&self, outlook: usize, shapes: &[u16]) -> Pass {
        let mut sums = [0.0; UNITS];
        shapes.iter().for_each(|&shape| add(&mut sums, 1.0, self.row(UNITS * usize::from(shape))));
        let (units, [rows, thresholds, weights]) = (sums.map(|sum| sum.max(0.0)), places(outlook));
        let cases =
            from_fn(|case| (dot(&units, self.row(rows + case * UNITS)) + self.0[thresholds + case]).max(0.0));
        Pass {
            units,
            cases,
            result: cases.iter().zip(&self.0[weights..]).map(|(case, weight)| case * weight).sum(),
        }
    }

    /// Adds to `slopes` how each weight moves an error, whose slope with respect to the result is given.
    pub fn blame(&self, slopes: &mut Self, outlook: usize, shapes: &[u16], pass: &Pass, slope: f32) {
        let (mut unit_slopes, [rows, thresholds, weights]) = ([0.0; UNITS], places(outlook));
        for case in (0..CASES).filter(|&case| pass.cases[case] > 0.0) {
            let case_slope = slope * self.0[weights + case];
            slopes.0[weights + case] += slope * pass.cases[case];
            slopes.0[thresholds + case] += case_slope;
            add(&mut slopes.0[rows + case * UNITS..], case_slope, &pass.units);
            add(&mut unit_slopes, case_slope, self.row(rows + case * UNITS));
        }
        // At the very start every sum is 0, and must be able to move.
        let is_new = pass.units.iter().all(|&unit| unit == 0.0);
        let sum_slopes =
            from_fn(|unit| if pass.units[unit] > 0.0 || is_new { unit_slopes[unit] } else { 0.0 });
        shapes.iter().for_each(|&shape| add(&mut slopes.0[UNITS * usize::from(shape)..], 1.0, &sum_slopes));
    }

    pub fn bytes(&self) -> Vec<u8> {
        let (shapes, outlooks) = self.0.split_at(SHAPES * UNITS);
        let narrow = shapes.iter().map(|weight| (weight * SHAPE_ONE as f32).round() as i8 as u8);
        let wide = outlooks.iter().flat_map(|weight| ((weight * ONE as f32).round() as i16).to_le_bytes());
        narrow.chain(wide).collect()
    }

    fn row(&self, first: usize) -> &[f32; UNITS] {
        self.0[first..].first_chunk().expect("a whole row")
    }
}

fn places(outlook: usize) -> [usize; 3] {
    [0, CASES * UNITS, CASES * (UNITS + 1)].map(|step| SHAPES * UNITS + outlook * PER_OUTLOOK + step)
}

#[inline(always)]
fn add(sums: &mut [f32], factor: f32, row: &[f32; UNITS]) {
    sums[..UNITS].iter_mut().zip(row).for_each(|(sum, weight)| *sum += factor * weight);
}

/// In eight lanes, which the compiler may not choose for itself.
#[inline(always)]
fn dot(one: &[f32; UNITS], other: &[f32; UNITS]) -> f32 {
    let mut lanes = [0.0; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        lanes = from_fn(|lane| lanes[lane] + one[lane] * other[lane]);
    }
    (0..4).map(|lane| lanes[lane] + lanes[lane + 4]).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use napkin::dots::Position;
    use napkin::unstable::dots::{self, ControlFight, Rest};
    use napkin_tools::{Sampled, in_project};

    fn saved() -> (Network, Vec<u8>) {
        let bytes = std::fs::read(in_project("src/dots/evaluation/network.bin")).unwrap();
        let (shapes, outlooks) = bytes.split_at(SHAPES * UNITS);
        let narrow = shapes.iter().map(|&byte| f32::from(byte as i8) / SHAPE_ONE as f32);
        let wide =
            outlooks.as_chunks().0.iter().map(|&pair| f32::from(i16::from_le_bytes(pair)) / ONE as f32);
        (Network(narrow.chain(wide).collect()), bytes)
    }

    fn fights() -> Vec<ControlFight> {
        let rng = &mut Rng::with_seed(1);
        let fight = |index: usize| match dots::features(
            &Position::new(6, 6).unwrap().played_down(28 + index % 14, rng),
        )
        .rest
        {
            Rest::Contested(fight) => Some(fight),
            _ => None,
        };
        let fights: Vec<ControlFight> = (0..200).filter_map(fight).collect();
        assert!(fights.len() > 150);
        fights
    }

    #[test]
    fn the_evaluation_gets_the_same_results_in_whole_numbers() {
        let (network, bytes) = saved();
        assert!(network.bytes() == bytes && network.0.len() == Network::zero().0.len());
        for fight in fights() {
            let (outlook, shapes) = (fight.outlook(), fight.shapes.numbers());
            let rounded = dots::weigh(outlook, shapes) as f32 / ONE as f32;
            assert!((network.weigh(outlook, shapes).result - rounded).abs() < 0.05);
        }
    }

    #[test]
    fn the_slopes_foretell_what_a_small_step_does() {
        let network = saved().0;
        for fight in &fights()[..20] {
            let (outlook, shapes, mut slopes) = (fight.outlook(), fight.shapes.numbers(), Network::zero());
            let pass = network.weigh(outlook, shapes);
            network.blame(&mut slopes, outlook, shapes, &pass, 1.0);
            // A step that should add 0.01.
            let step = 0.01 / slopes.0.iter().map(|slope| slope * slope).sum::<f32>();
            let moved = Network(
                network.0.iter().zip(&slopes.0).map(|(weight, slope)| weight + step * slope).collect(),
            );
            let gain = moved.weigh(outlook, shapes).result - pass.result;
            assert!((gain - 0.01).abs() < 0.002, "{gain}");
        }
    }
}
