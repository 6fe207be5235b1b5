//! Fits the Dots solver's estimate of the work of each opening's proof, by least squares on its logarithm.
//!
//! Only the order within a position matters, so each proof is set against the mean of its position's.

use std::array::from_fn;
use std::ops::RangeInclusive;

use clap::Parser;
use fastrand::Rng;
use napkin::unstable::dots::player::SmallBoards;
use napkin::unstable::dots::{WORK, take_all};
use napkin::{Game, dots};
use napkin_tools::{Fallible, FitOptions, Regression, Sampled, below, rewrite_list};
use rayon::prelude::*;

const SIZES: [&str; 6] = ["5x5", "5x5", "4x7", "5x6", "6x6", "6x6"];
/// About where the solver starts to ask the network. Larger positions take too long to prove.
const JUNCTIONS: RangeInclusive<usize> = 10..=12;
/// A search meets positions that careful play does not, so one move in this many is any move.
const CARELESS: usize = 8;
/// One position in this many is kept from the fit, to check it.
const HELD_OUT: usize = 10;

type Proof = ([f64; WORK.len()], f64);

/// Fits WORK in the Dots solver's weights.rs
#[derive(Parser)]
struct Arguments {
    /// Positions whose openings are proven
    #[arg(long, default_value_t = 3000)]
    positions: u64,
    #[command(flatten)]
    fit: FitOptions,
}

fn main() -> Fallible<()> {
    let arguments = Arguments::parse();
    let sample = |number| proofs(&mut Rng::with_seed(arguments.fit.seed << 32 | number));
    let samples: Vec<Vec<Proof>> = (0..arguments.positions).into_par_iter().map(sample).collect();
    let (trials, lessons) = samples.split_at(samples.len().div_ceil(HELD_OUT));
    let mut regression = Regression::new(3.0);
    lessons.iter().flatten().for_each(|&(features, work)| regression.observe(features, work, 1.0));
    let fitted = regression.solve().map(|weight| (weight * 1000.0).round() / 1000.0);
    for (name, weights) in [("None", [0.0; WORK.len()]), ("Present", WORK.map(f64::from)), ("Fitted", fitted)]
    {
        let miss = |(features, work): &Proof| {
            (weights.iter().zip(features).map(|(weight, feature)| weight * feature).sum::<f64>() - work).abs()
        };
        let mean = trials.iter().flatten().map(miss).sum::<f64>() / trials.iter().flatten().count() as f64;
        println!("{name}: on other positions, typically out by a factor of {:.3}", mean.exp());
    }
    println!("WORK = {fitted:?}");
    if arguments.fit.dry_run { Ok(()) } else { rewrite_list(dots::Position::WEIGHTS_FILE, "WORK", &fitted) }
}

/// The proofs of a random position that has several, less their mean.
fn proofs(rng: &mut Rng) -> Vec<Proof> {
    loop {
        let mut position: dots::Position =
            SIZES[below(SIZES.len(), rng)].parse().expect("the sizes are valid");
        let boards = SmallBoards::like(&position);
        let junctions = JUNCTIONS.start() + below(JUNCTIONS.count(), rng);
        let free = |position: &dots::Position| SmallBoards::like(position).start();
        while boards.graph(free(&position)).junctions > junctions {
            let moves = if below(CARELESS, rng) == 0 { position.moves() } else { position.careful_moves() };
            position.play(moves[below(moves.len(), rng)]).expect("the move is legal");
            position = take_all(&position).1;
        }
        let proofs = boards.proofs(free(&position), rng.i32(-4..=3));
        if proofs.len() > 1 {
            let mean =
                |of: &dyn Fn(usize) -> f64| (0..proofs.len()).map(of).sum::<f64>() / proofs.len() as f64;
            let features: [f64; WORK.len()] =
                from_fn(|feature| mean(&|proof| proofs[proof].0[feature].into()));
            let work = mean(&|proof| proofs[proof].1);
            let centred = |(own, own_work): &([f32; WORK.len()], f64)| {
                (from_fn(|feature| f64::from(own[feature]) - features[feature]), own_work - work)
            };
            return proofs.iter().map(centred).collect();
        }
    }
}
