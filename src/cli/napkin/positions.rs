//! `napkin positions`.

use std::ops::RangeInclusive;

use clap::Args;

use super::position::{AnyPosition, PositionOptions};
use crate::Error;
use crate::cli::arguments;
use crate::cli::output::{Fallible, say};
use crate::game::notation::Notated;
use crate::measure::positions::seeded_position;

#[derive(Debug, Args)]
#[command(after_help = "\
Each position is from a game of its own, between players that score when they can, otherwise give nothing away,
and choose among such moves at random. The same arguments give the same positions.

Examples:
  napkin positions dots 5x5 --count 1000 --empty 10-25 > positions.txt
  napkin positions sos 5x5 --empty 12 | napkin solve --batch - --json")]
pub struct Arguments {
    /// Where the games start: sos 5x5, dots 5x5, or any position that `solve` takes
    #[arg(required = true)]
    position: Vec<String>,
    #[command(flatten)]
    options: PositionOptions,
    /// How many positions to write
    #[arg(long, value_name = "N", default_value = "10", value_parser = arguments::count)]
    count: u64,
    /// The blank squares or free lines: 20, or 10-25 for each of those in turn [default: half of the start's]
    #[arg(long, value_name = "N[-M]", value_parser = range)]
    empty: Option<RangeInclusive<usize>>,
    /// Another seed gives other games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl Arguments {
    pub fn run(self) -> Fallible {
        match self.options.position(&self.position)? {
            AnyPosition::Sos(start) => self.write(&start),
            AnyPosition::Dots(start) => self.write(&start),
        }
    }

    fn write<G: Notated>(&self, start: &G) -> Fallible {
        let most = start.moves_left();
        let empty = self.empty.clone().unwrap_or(most.div_ceil(2)..=most.div_ceil(2));
        if *empty.end() > most {
            let expected = format!("at most {most}, the moves left at the start");
            return Err(Error::unexpected(&empty.end().to_string(), expected).at("--empty").into());
        }
        let mut games = (0..self.count).zip(empty.cycle());
        games
            .try_for_each(|(number, left)| say(seeded_position(start, self.seed, number, left).as_argument()))
    }
}

fn range(text: &str) -> Result<RangeInclusive<usize>, Error> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    match (least.trim().parse(), most.trim().parse()) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        _ => Err(Error::unexpected(text, "a count such as 20, or a rising range such as 10-25")),
    }
}
