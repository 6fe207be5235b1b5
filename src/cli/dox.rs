//! `dox`: one move of Dots and Boxes.

use std::time::Instant;

use clap::Parser;

use super::arguments;
use super::output::{Outcome, remark, say};
use super::picture::{Pictured, Played};
use crate::search::threads::all_cores;
use crate::text::{self, counted};
use crate::{Error, Game, Heuristic, Search, Strategy, dots};

/// Chooses one move of Dots and Boxes
#[derive(Debug, Parser)]
#[command(
    name = "dox",
    version,
    allow_negative_numbers = true,
    after_help = "\
Lines are numbered from 0: the horizontal ones row by row, then the vertical ones column by column.

Example:
  $ dox 3x3 A XXXX..X.XXX. AB.. 3 Y 1
  The computer's move is 4"
)]
pub struct Arguments {
    /// Rows and columns of dots, such as 3x3
    size: String,
    /// The player to move: A or B
    player: String,
    /// X for each drawn line and . for each free one
    lines: String,
    /// A, B or . for each box, row by row
    boxes: String,
    /// How many lines to look ahead
    plies: String,
    /// Y for alpha-beta pruning, N for plain minimax; the move is the same
    #[arg(value_name = "Y|N")]
    pruning: String,
    /// 1 counts boxes; 2 also understands chains and control
    #[arg(value_name = "1|2")]
    heuristic: String,
    /// Threads to search on [default: 1, or all cores when Y reaches the end of the game]
    #[arg(long, value_name = "N", value_parser = arguments::threads)]
    threads: Option<usize>,
    /// Show the board, value, nodes and time on standard error
    #[arg(long)]
    stats: bool,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let mut position = dots::Position::from_fields(&self.size, &self.player, &self.lines, &self.boxes)?;
        let search = self.search(position.moves_left())?;
        let start = Instant::now();
        let choice = position.search(&search);
        let choice =
            choice.ok_or_else(|| Error::new("found no free line, expected at least one .").at("LINES"))?;
        if self.stats {
            let (seconds, mover, caption) =
                (start.elapsed().as_secs_f64(), position.mover(), position.caption());
            position.play(choice.best)?;
            remark(format_args!(
                "{caption}\n{}",
                position.picture(&[Played { mv: choice.best, side: 0 }], true)
            ));
            let kind = if choice.exact { "exact" } else { "estimate" };
            remark(format_args!("Value: {:+.2} for {mover} from here on ({kind})", choice.value));
            remark(format_args!("{} in {seconds:.6} s", counted(choice.nodes, "node")));
        }
        say(format_args!("The computer's move is {}", choice.best))
    }

    fn search(&self, free_lines: usize) -> Result<Search, Error> {
        let plies = text::plies(&self.plies).map_err(|fault| fault.at("PLIES"))?;
        let strategy = match self.pruning.as_str() {
            "Y" | "y" => Strategy::Fastest,
            "N" | "n" => Strategy::Minimax,
            other => return Err(Error::unexpected(other, "Y or N").at("pruning")),
        };
        let heuristic = Heuristic::numbered(&self.heuristic).map_err(|fault| fault.at("heuristic"))?;
        let solves = strategy == Strategy::Fastest && plies as usize >= free_lines;
        let threads = self.threads.unwrap_or_else(|| if solves { all_cores() } else { 1 });
        Ok(Search::new(strategy).plies(plies).heuristic(heuristic).threads(threads))
    }
}
