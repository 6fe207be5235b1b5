//! `napkin match`: a round robin between programs and built-in players.

mod tables;

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::bars::progress_bar;
use super::position::AnyPosition;
use super::signals;
use crate::Error;
use crate::arena::{Entrant, Kind, Refereed, Standings, Tournament, default_opening, read_roster};
use crate::cli::arguments;
use crate::cli::output::{Failure, Outcome, remark, say};
use crate::cli::picture::Pictured;
use crate::text::{counted, grouped, positive_seconds};

const PLAYERS_HELP: &str = "\
Players:
  NAME=COMMAND              a program; {input} and {output} stand for SOS's files, and
                            {position} for the first four arguments of dox
  NAME [FOLDER] = COMMAND   the same, run in a folder of its own
  random, safe-greedy       built in, like those below; NAME= before one renames it
  nodes:N, time:SECONDS     the engine's strongest play, within this much a move
  plies:N,heuristic:1|2     the search of dox; time:SECONDS may stand for plies:N

Examples:
  napkin match sos 5x5 --player nodes:1000 --player safe-greedy --games 100
  napkin match dots 4x4 --player 'bo=dox {position} 3 Y 2' --player random --log games.jsonl

The referee is not a sandbox: programs run with your rights.";

#[derive(Debug, clap::Args)]
#[command(after_help = PLAYERS_HELP)]
pub struct Arguments {
    /// The game and its board: sos 5x5, dots 4x4, or any position
    #[arg(required = true, value_name = "POSITION")]
    position: Vec<String>,
    /// One player; repeat it for each
    #[arg(long, value_name = "NAME=COMMAND")]
    player: Vec<String>,
    /// A file of players, one a line
    #[arg(long, value_name = "FILE")]
    players: Vec<PathBuf>,
    /// Games for each pairing; two for each opening, one from each side
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The limit on each call of a program
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = positive_seconds)]
    timeout: Duration,
    /// Fixes the openings and the random players
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Random moves that open each game [default: 4, fewer on small boards]
    #[arg(long, value_name = "N")]
    opening: Option<usize>,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value = "1", value_parser = arguments::threads)]
    jobs: usize,
    /// Add each game to this file as it ends, and resume from the games already there
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        match self.position.join(" ").parse()? {
            AnyPosition::Sos(start) => self.hold(start),
            AnyPosition::Dots(start) => self.hold(start),
        }
    }

    fn hold<G: Refereed + Pictured>(self, start: G) -> Outcome {
        let opening = self.opening.unwrap_or_else(|| default_opening(&start));
        let Self { games, seed, timeout, .. } = self;
        let tournament = Tournament { start, players: self.entrants()?, games, opening, seed, timeout };
        let monitor = signals::monitor();
        tournament.check()?;
        warn_of_slips(&tournament);

        let (mut standings, total) = (Standings::new(tournament.players.len()), tournament.total_games());
        let mut log = self.log.as_deref().map(|path| tournament.resume(path, &mut standings)).transpose()?;
        if standings.games() > 0 {
            remark(format_args!("Resuming after {} in the log.", counted(standings.games(), "game")));
        }
        let bar = progress_bar(total).with_position(standings.games());
        bar.enable_steady_tick(Duration::from_millis(250));
        let played = tournament.play(&mut standings, self.jobs, &monitor, |record| {
            bar.inc(1);
            log.as_mut().map_or(Ok(()), |log| log.append(record))
        });
        bar.finish_and_clear();
        played?;

        let shown = say(tables::describe(&tournament, &standings));
        if standings.games() == total {
            return shown;
        }
        let advice = match self.log {
            Some(_) => "The same command resumes from the log.",
            None => "With --log, a tournament can be resumed.",
        };
        remark(format_args!(
            "Stopped after {} of {}. {advice}",
            grouped(standings.games()),
            counted(total, "game")
        ));
        Err(Failure::Interrupted)
    }

    fn entrants(&self) -> Result<Vec<Entrant>, Error> {
        let mut players = Vec::new();
        for text in &self.player {
            players.push(Entrant::parse(text, Path::new("")).map_err(|fault| fault.at("--player"))?);
        }
        for path in &self.players {
            players.extend(read_roster(path)?);
        }
        Ok(players)
    }
}

fn warn_of_slips<G: Refereed>(tournament: &Tournament<G>) {
    if tournament.games % 2 == 1 {
        remark("warning: with an odd --games, the last opening is played from one side only");
    }
    for Entrant { name, kind, .. } in &tournament.players {
        if let Kind::Program(program) = kind
            && let Some(missing) = G::PLACEHOLDERS.iter().find(|placeholder| !program.mentions(placeholder))
        {
            remark(format_args!("warning: the command of player {name} has no {missing}"));
        }
    }
}
