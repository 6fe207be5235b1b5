//! Counts the nodes that many workers need, without the cores to run them.
//!
//! Threads that take turns on a few cores repeat little of each other's work, because most of them
//! stand still. Here all workers advance together, a node at a time, as they do on cores of their own.

use std::path::PathBuf;

use clap::Parser;
use napkin::{Game, Limits, Solver, dots, sos, unstable};
use napkin_tools::Fallible;

/// Solves each position from an empty table, with workers that advance together, and prints the nodes
#[derive(Parser)]
struct Arguments {
    /// A thread is one worker in SOS, and two in Dots and Boxes
    #[arg(value_parser = clap::value_parser!(u16).range(1..=512))]
    workers: u16,
    /// One position on each line, after the word sos or dots; # starts a comment
    file: PathBuf,
    /// The table's limit, in MB
    #[arg(long, default_value_t = 256)]
    memory: usize,
}

fn main() -> Fallible<()> {
    let arguments = Arguments::parse();
    let file = arguments.file.display();
    let text = std::fs::read_to_string(&arguments.file).map_err(|error| format!("{file}: {error}"))?;
    let solver = &mut unstable::in_lockstep(Solver::new(1, arguments.memory)?, arguments.workers.into());
    let mut total = 0;
    for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        let line = line.split('#').next().unwrap_or(line).trim();
        let solved = match line.split_once(char::is_whitespace) {
            Some(("sos", position)) => solve::<sos::Position>(solver, position),
            Some(("dots", position)) => solve::<dots::Position>(solver, position),
            _ if line.is_empty() => continue,
            _ => Err("it must be sos or dots, and then a position".into()),
        };
        let (value, nodes) = solved.map_err(|error| format!("{file}, line {number}: {error}"))?;
        println!("Line {number}: value {value}, nodes {nodes}");
        total += nodes;
    }
    println!("Nodes in all: {total}");
    Ok(())
}

fn solve<G: Game>(solver: &mut Solver, position: &str) -> Fallible<(i32, u64)> {
    let solution = solver.solve(&position.trim().parse::<G>()?, &Limits::none());
    Ok((solution.value.exact().ok_or("it is too large to solve")?, solution.nodes))
}
