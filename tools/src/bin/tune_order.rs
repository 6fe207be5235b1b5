//! Tunes a solver's move order for few nodes.
//!
//! Each weight in turn is moved up or down, and stays there if the solves then take fewer nodes. The
//! result is kept only if it also helps on positions that the search never saw.

use std::sync::atomic::Ordering::Relaxed;

use clap::Parser;
use fastrand::Rng;
use napkin::{Game, Limits, Solver, dots, sos};
use napkin_tools::{Outcome, Sampled, WhichGame, rewrite_list};
use rayon::prelude::*;

/// Tunes a solver's move order, starting from the weights in its weights.rs
#[derive(Parser)]
#[command(allow_negative_numbers = true)]
struct Arguments {
    game: WhichGame,
    /// Positions to tune on; as many more check the result
    #[arg(long, default_value_t = 200)]
    positions: usize,
    /// Moves left beyond those that make a solve of about 100,000 nodes
    #[arg(long, default_value_t = 0)]
    harder: isize,
    /// How far each pass moves a weight
    #[arg(long, value_delimiter = ',', default_value = "6,3")]
    steps: Vec<i8>,
    /// Fixes the positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print the weights, and change no file
    #[arg(long)]
    dry_run: bool,
}

fn main() -> Outcome<()> {
    let arguments = Arguments::parse();
    match arguments.game {
        WhichGame::Sos => tune::<sos::Position>(&arguments),
        WhichGame::Dots => tune::<dots::Position>(&arguments),
    }
}

fn tune<G: Sampled>(arguments: &Arguments) -> Outcome<()> {
    let rng = &mut Rng::with_seed(arguments.seed);
    let [lessons, trials] =
        [(); 2].map(|()| Vec::from_iter((0..arguments.positions).map(|_| G::sample(arguments.harder, rng))));
    let (mut least, trials_before) = (cost(&lessons), cost(&trials));
    println!("At the start: {least:.0} nodes");
    for &step in &arguments.steps {
        for weight in G::order_weights().iter().flat_map(|(_, weights)| *weights) {
            for change in [step, -step] {
                let start = weight.load(Relaxed);
                loop {
                    let kept = weight.load(Relaxed);
                    weight.store(kept.saturating_add(change), Relaxed);
                    match cost(&lessons) {
                        lower if lower < least => least = lower,
                        _ => break weight.store(kept, Relaxed),
                    }
                }
                if weight.load(Relaxed) != start {
                    break;
                }
            }
        }
        println!("After steps of {step}: {least:.0} nodes");
    }
    let trials_after = cost(&trials);
    println!("On other positions: from {trials_before:.0} to {trials_after:.0} nodes");
    for (name, weights) in G::order_weights() {
        let weights = Vec::from_iter(weights.iter().map(|weight| weight.load(Relaxed)));
        println!("{name} = {weights:?}");
        if trials_after < trials_before && !arguments.dry_run {
            rewrite_list(G::WEIGHTS_FILE, name, &weights)?;
        }
    }
    Ok(())
}

/// A mean of the nodes, through their square roots: hard positions count for more, but no one decides.
fn cost(positions: &[impl Game]) -> f64 {
    let solver = || Solver::new(1, 256).expect("256 MB to be free");
    let root = |solver: &mut Solver, position| (solver.solve(position, &Limits::none()).nodes as f64).sqrt();
    let roots: Vec<f64> = positions.par_iter().map_init(solver, root).collect();
    (roots.iter().sum::<f64>() / roots.len() as f64).powi(2)
}
