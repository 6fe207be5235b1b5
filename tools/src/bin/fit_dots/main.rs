//! Fits the Dots-and-Boxes evaluation to its own games, and measures it without each of its parts.
//!
//! Everything is seeded, so a rerun writes the same files.

mod descent;
mod games;
mod model;
mod network;
mod trials;

use clap::Parser;
use descent::{Sample, descend};
use fastrand::Rng;
use games::{Games, Labels};
use model::Model;
use napkin::Engine;
use napkin::unstable::POINT;
use napkin::unstable::dots::{Features, GROUPS, Offer, PHASES, Rest};
use napkin_tools::{Fallible, save};
use network::Network;
use trials::{PLIES, Trial, report};

/// Each round plays its games with the model of the round before.
const ROUNDS: usize = 9;
const GAMES_PER_ROUND: usize = 4400;

/// For how many rounds the labels that rest on estimates are used.
const FRESH_ROUNDS: usize = 3;

/// The passes through the labels after a round, and after the last.
const PASSES: usize = 3;
const LAST_PASSES: usize = 12;

/// Writes weights.rs and network.bin in src/dots/evaluation
#[derive(Parser)]
struct Arguments {
    /// Stop after the first measurement
    #[arg(long)]
    no_ablation: bool,
}

fn main() -> Fallible<()> {
    let ablate = !Arguments::parse().no_ablation;
    let rng = &mut Rng::with_seed(1);
    let (model, families) = fit(rng)?;
    save("src/dots/evaluation/weights.rs", source(&model))?;
    save("src/dots/evaluation/network.bin", model.network.bytes())?;

    let trials = trials::trials(&mut Rng::with_seed(2))?;
    println!("\nMeasured at {PLIES} plies on {} other positions.\n", trials.len());
    println!("| Without | Best move | Margin lost a move |\n|---|---:|---:|");
    report("nothing", &trials, &|features| model.estimate(features));
    if ablate {
        leave_out_steps(&model, &trials);
        leave_out_shapes(&model, &families, &trials, rng);
    }
    Ok(())
}

/// The model, and the labels that it was last fitted to.
fn fit(rng: &mut Rng) -> Fallible<(Model, Vec<Vec<Sample>>)> {
    let (mut model, mut engine) = (Model::new(Network::new(rng)), Engine::new(1, 16)?);
    let (mut solved, mut estimated) = (Vec::new(), Vec::new());
    for round in 1..=ROUNDS {
        let mut games = Games { model: &model, engine: &mut engine, rng, labels: Labels::default() };
        (0..GAMES_PER_ROUND).try_for_each(|_| games.play())?;
        let labels = games.labels;
        if round == 1 {
            // The network corrects the terms, so they must stay as they are from here on.
            model.fit_terms(&labels.solved);
        } else {
            estimated.push(Sample::all(&labels.estimated, &model));
            estimated.drain(..estimated.len().saturating_sub(FRESH_ROUNDS));
        }
        solved.extend(Sample::all(&labels.solved, &model));
        let families = solved.iter().chain(estimated.iter().flatten()).map(Vec::as_slice).collect();
        descend(&mut model.network, families, if round < ROUNDS { PASSES } else { LAST_PASSES }, rng);
        let counts = (solved.iter().flatten().count(), estimated.iter().flatten().flatten().count());
        println!("Round {round}: fitted to {} solved boards and {} estimated ones", counts.0, counts.1);
    }
    solved.extend(estimated.into_iter().flatten());
    Ok((model, solved))
}

fn leave_out_steps(model: &Model, trials: &[Trial]) {
    let with_offer = |features: &Features, offer| model.estimate(&Features { offer, ..features.clone() });
    report("captures", trials, &|features| with_offer(features, Offer::default()));
    report("declining", trials, &|features| with_offer(features, Offer { declinable: 0, ..features.offer }));
    report("exact endgames", trials, &|features| match features.rest {
        Rest::Endgame(_) => model.estimate(&Features { rest: Rest::Open, ..*features }),
        _ => model.estimate(features),
    });
    report("the network", trials, &|features| features.estimate_by(|fight| fight.weighted(&model.weights)));
    report("the network and the terms", trials, &|features| features.estimate_by(|_| 0));
}

/// Fits a new network briefly for each group of shapes, and one that lacks none to compare them with.
fn leave_out_shapes(model: &Model, families: &[Vec<Sample>], trials: &[Trial], rng: &mut Rng) {
    let groups = GROUPS.iter().map(|&(_, name)| name).enumerate();
    for (group, name) in [(GROUPS.len(), "nothing")].into_iter().chain(groups) {
        let without = |family: &Vec<Sample>| family.iter().map(|sample| sample.without(group)).collect();
        let families: Vec<Vec<Sample>> = families.iter().map(without).collect();
        let mut model = Model { network: Network::new(rng), ..*model };
        descend(&mut model.network, families.iter().map(Vec::as_slice).collect(), PASSES, rng);
        report(&format!("{name}, refitted"), trials, &|features| model.estimate(features));
    }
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
