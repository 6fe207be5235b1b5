//! `napkin solve`: its arguments.

mod answer;
mod batch;
mod job;
mod json;
mod progress;
mod prose;
mod value_board;

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::position::{AnyPosition, PositionOptions};
use super::signals;
use crate::cli::arguments;
use crate::cli::output::{Outcome, say};
use crate::search::memory::default_megabytes;
use crate::search::threads::all_cores;
use crate::{Detail, Solver, text};
use job::Job;

#[derive(Debug, Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
A value is the mover's points minus the opponent's, from here to the end, with best play by both.

Examples:
  napkin solve dots 4x4
  napkin solve sos S--SO- --all-moves
  napkin solve dots 4x4 --moves \"a1-b1 b2-b3\" --notation dots
  napkin solve dots 7x7 --time 1
  napkin solve --batch samples/endgames.txt --json"
)]
pub struct Arguments {
    /// sos 4x4, sos S--/-O-/---, sos FILE, dots 4x4, dots FILE or dots 3x3 A XXXX..X.XXX. AB..
    #[arg(required_unless_present = "batch", conflicts_with = "batch")]
    position: Vec<String>,
    #[command(flatten)]
    options: PositionOptions,
    /// Solve one position a line; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "moves_file"])]
    batch: Option<PathBuf>,
    /// Value every move
    #[arg(long)]
    all_moves: bool,
    /// Solve SOS with a die, for the expected value before the roll
    #[arg(long)]
    dice: bool,
    /// Show the terms of the evaluation too
    #[arg(long)]
    explain: bool,
    /// Print one JSON object a position
    #[arg(long)]
    json: bool,
    /// Stop each position after this long, with an estimate and proven bounds
    #[arg(long, value_name = "SECONDS", value_parser = text::seconds)]
    time: Option<Duration>,
    /// Stop each position after this many nodes
    #[arg(long, value_name = "N", value_parser = arguments::count)]
    nodes: Option<u64>,
    /// Threads to search on [default: all cores]
    #[arg(long, value_name = "N", value_parser = arguments::threads)]
    threads: Option<usize>,
    /// The most memory for the table, which grows with the job
    #[arg(long, value_name = "MB", default_value_t = default_megabytes(), value_parser = arguments::megabytes)]
    memory: usize,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let monitor = signals::monitor();
        let detail = Detail {
            all_moves: self.all_moves,
            line: self.batch.is_none() && !self.json,
            ..Detail::default()
        };
        let limits = arguments::limits(self.nodes, self.time).monitor(&monitor);
        let notation = self.options.notation;
        let job = Job { detail, notation, dice: self.dice, explain: self.explain, limits, monitor };
        let threads = self.threads.unwrap_or_else(all_cores);
        if let Some(path) = &self.batch {
            return batch::run(path, &job, threads, self.memory, self.json);
        }
        let position = self.options.position(&self.position)?;
        let mut solver = Solver::new(threads, self.memory)?;
        let answer =
            progress::shown_during(&job.monitor, || job.answer(&mut solver, &position, &job.limits, detail))?;
        say(match &position {
            _ if self.json => json::answer(&position.to_string(), &answer),
            AnyPosition::Sos(position) => prose::in_full(position, &answer, notation),
            AnyPosition::Dots(position) => prose::in_full(position, &answer, notation),
        })?;
        job.unless_interrupted()
    }
}
