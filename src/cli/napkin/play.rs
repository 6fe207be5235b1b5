//! `napkin play`: a game against the computer.

use std::cell::RefCell;
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::position::AnyPosition;
use crate::cli::output::Outcome;
use crate::cli::picture::Pictured;
use crate::cli::session::Session;
use crate::search::player::MAX_TABLE_BYTES;
use crate::search::threads::all_cores;
use crate::{Choice, Engine, Game, Heuristic, Limits, Search, Strategy};

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  napkin play dots 5x5
  napkin play sos 6x6 --level easy --first computer")]
pub struct Arguments {
    /// sos 6x6, sos S--/-O-/---, sos FILE, dots 5x5 or dots 3x3 A XXXX..X.XXX. AB..
    #[arg(required = true)]
    position: Vec<String>,
    /// How well the computer plays
    #[arg(long, value_enum, ignore_case = true, default_value = "hard")]
    level: Level,
    /// Who makes the next move
    #[arg(long, value_enum, ignore_case = true, default_value = "you")]
    first: First,
    /// Fix the moves of the `random` level
    #[arg(long, value_name = "N", value_parser = crate::cli::arguments::count)]
    seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Level {
    /// Any legal move
    Random,
    /// Counts the points two moves ahead
    Easy,
    /// 200 nodes a move
    Medium,
    /// 20,000 nodes a move
    Hard,
    /// One second a move, on all cores; hints come from this level
    Best,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum First {
    #[value(alias = "me")]
    You,
    Computer,
}

impl Level {
    fn choose<G: Game>(self, position: &G, engine: &mut Engine, seed: u64) -> Option<Choice<G::Move>> {
        match self {
            Self::Random => position.search(&Search::new(Strategy::Random(seed))),
            Self::Easy => {
                position.search(&Search::new(Strategy::Deepening).plies(2).heuristic(Heuristic::Points))
            }
            Self::Medium => engine.choose(position, &Limits::none().nodes(200)),
            Self::Hard => engine.choose(position, &Limits::none().nodes(20_000)),
            Self::Best => engine.choose(position, &Limits::none().time(Duration::from_secs(1))),
        }
    }
}

impl Arguments {
    pub fn run(self) -> Outcome {
        match self.position.join(" ").parse()? {
            AnyPosition::Sos(position) => self.play(position),
            AnyPosition::Dots(position) => self.play(position),
        }
    }

    fn play<G: Pictured>(&self, position: G) -> Outcome {
        let mut rng = self.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
        let engine = RefCell::new(Engine::up_to(all_cores(), MAX_TABLE_BYTES)?);
        Session::new(position, self.first == First::Computer, None).against_person(
            &mut |position, _| self.level.choose(position, &mut engine.borrow_mut(), rng.u64(..)),
            &mut |position, _| Level::Best.choose(position, &mut engine.borrow_mut(), 0),
        )
    }
}
