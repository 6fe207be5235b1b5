//! Fits the weights of the SOS evaluation, and measures it without each of its terms.
//!
//! Everything is seeded, so a rerun writes the same file. The solved positions are kept in
//! `target/fit_sos`.

mod descent;
mod model;
mod positions;

use clap::Parser;
use model::{Examples, Weights};
use napkin::unstable::sos::{self, COUNTS, Network, TERMS, Units};
use napkin_tools::{Outcome, in_project, save};
use positions::Solved;

const NODES: u64 = 1000;

/// Writes src/sos/evaluation/weights.rs and src/sos/player/weights.rs
#[derive(Parser)]
struct Arguments {
    /// Stop after the first measurement
    #[arg(long)]
    no_ablation: bool,
}

fn main() -> Outcome<()> {
    let ablate = !Arguments::parse().no_ablation;
    let folder = in_project("target/fit_sos");
    std::fs::create_dir_all(&folder)?;
    let lessons = positions::cached(&folder.join("lessons.txt"), positions::lessons)?;
    let trials = positions::cached(&folder.join("trials.txt"), positions::trials)?;
    println!("Fitted on {} positions; measured on {} others.\n", lessons.len(), trials.len());

    let (examples, checks) = (Examples::new(&lessons)?, Examples::new(&trials)?);
    let weights = examples.fit(&(0..0));
    save_weights(&weights)?;
    println!(
        "| Without | Error of an estimate | Best move, no search | Best move, {NODES} nodes | Points lost |"
    );
    println!("|---|---:|---:|---:|---:|");
    let report = |name: &str, weights: &Weights| {
        let ((unsearched, _), (searched, lost)) =
            (measure(weights, &trials, 0), measure(weights, &trials, NODES));
        println!(
            "| {name} | {:.2} | {unsearched:.1}% | {searched:.1}% | {lost:.2} |",
            checks.mean_error(weights)
        );
    };
    report("nothing", &weights);
    if ablate {
        let mut start = 1;
        for (name, end) in TERMS {
            report(name, &examples.fit(&(start..end)));
            start = end;
        }
        report("all six", &examples.fit(&(1..COUNTS)));
    }
    Ok(())
}

/// The percentage of best moves, and the points lost a move.
fn measure(weights: &Weights, trials: &[Solved], nodes: u64) -> (f64, f64) {
    let loss =
        |trial: &Solved| trial.loss(sos::choose(&trial.position, &weights.value, &weights.ranking, nodes));
    let losses: Vec<i32> = trials.iter().map(loss).collect();
    let best = losses.iter().filter(|&&loss| loss == 0).count();
    (100.0 * best as f64 / trials.len() as f64, f64::from(losses.iter().sum::<i32>()) / trials.len() as f64)
}

fn save_weights(weights: &Weights) -> Outcome<()> {
    let value = "use super::network::Network;\nuse super::terms::COUNTS;\n\n\
        /// Estimates a board, apart from the points of its run.\npub static VALUE: Network<COUNTS>";
    let ranking = "use super::prospects::RANKING_INPUTS;\nuse crate::sos::evaluation::network::Network;\n\n\
        /// Ranks the moves of a board.\npub static RANKING: Network<RANKING_INPUTS>";
    save("src/sos/evaluation/weights.rs", source(value, &weights.value))?;
    save("src/sos/player/weights.rs", source(ranking, &weights.ranking))
}

fn source<const INPUTS: usize>(declaration: &str, network: &Network<INPUTS>) -> String {
    let row = |units: &Units| units.map(|weight| format!("{weight:5.2}")).join(",");
    let inputs: String = network.inputs.iter().map(|units| format!("        [{}],\n", row(units))).collect();
    format!(
        "//! Written by the tool `fit_sos`. A row holds what one input adds to each unit.\n\
         #![allow(clippy::approx_constant)]\n\n\
         {declaration} = Network {{\n    inputs: [\n{inputs}    ],\n    output: [{}],\n}};\n",
        row(&network.output)
    )
}
