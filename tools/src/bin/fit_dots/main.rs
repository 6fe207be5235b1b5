//! Fits the weights of the Dots-and-Boxes evaluation, and measures it without each of its parts.
//!
//! Everything is seeded, so a rerun writes the same file.

mod model;
mod positions;

use clap::Parser;
use model::{Model, Omission};
use napkin::Solver;
use napkin::unstable::POINT;
use napkin::unstable::dots::{self, PHASES, TERMS};
use napkin_tools::{Outcome, save};
use positions::Trial;

const PLIES: u32 = 3;

/// Writes src/dots/evaluation/weights.rs
#[derive(Parser)]
struct Arguments {
    /// Stop after the first measurement
    #[arg(long)]
    no_ablation: bool,
}

fn main() -> Outcome<()> {
    let ablate = !Arguments::parse().no_ablation;
    let mut solver = Solver::new(1, 256)?;
    let samples = positions::samples(&mut solver, &mut fastrand::Rng::with_seed(1))?;
    let trials = positions::trials(&mut solver, &mut fastrand::Rng::with_seed(2))?;
    println!(
        "Fitted on {} positions; measured at {PLIES} plies on {} others.\n",
        samples.len(),
        trials.len()
    );

    let model = Model::fit(&samples, Omission::Nothing)?;
    save("src/dots/evaluation/weights.rs", source(&model))?;
    println!("| Without | Best move | Margin lost a move |\n|---|---:|---:|");
    report("nothing", &model, &trials);
    let parts = [
        ("captures", Omission::Captures),
        ("declining", Omission::Declining),
        ("exact endgames", Omission::Endgames),
        ("the table of clusters", Omission::Table),
        ("every weighted term", Omission::EveryTerm),
    ];
    let terms = TERMS.iter().enumerate().map(|(term, &(name, _))| (name, Omission::Term(term)));
    for (name, omission) in parts.into_iter().chain(terms).filter(|_| ablate) {
        report(name, &Model::fit(&samples, omission)?, &trials);
    }
    Ok(())
}

fn report(name: &str, model: &Model, trials: &[Trial]) {
    let loss = |trial: &Trial| {
        let chosen = dots::best_line(&trial.position, PLIES, &|features| model.estimate(features));
        trial.losses.iter().find(|&&(line, _)| line == chosen).map(|&(_, loss)| loss)
    };
    let losses: Vec<i32> = trials.iter().filter_map(loss).collect();
    let best = losses.iter().filter(|&&loss| loss == 0).count() as f64 / losses.len() as f64;
    let lost = f64::from(losses.iter().sum::<i32>()) / losses.len() as f64;
    println!("| {name} | {:.1}% | {lost:.2} |", 100.0 * best);
}

fn source(model: &Model) -> String {
    let rows = PHASES
        .iter()
        .zip(&model.weights)
        .map(|(phase, weights)| format!("    // {phase}\n    {weights:4?},\n"));
    format!(
        "//! Written by the tool `fit_dots`.\n\nuse super::terms::{{PHASES, PerTerm}};\n\n\
         /// The weight of each term in each phase, in {POINT}ths of a point.\n\
         #[rustfmt::skip]\npub const WEIGHTS: [PerTerm; PHASES.len()] = [\n{}];\n",
        rows.collect::<String>()
    )
}
