//! `napkin replay`: the games of a tournament's log, or one of them board by board.

use std::path::PathBuf;

use crate::arena::{Record, Refereed, read_log};
use crate::cli::output::{Outcome, say};
use crate::cli::picture::{Pictured, Played, in_colour_of};
use crate::text::counted;
use crate::text::printable;
use crate::{Error, dots, sos};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A log written by napkin match --log
    log: PathBuf,
    /// The number of the game to show; without it, the games are listed
    game: Option<u64>,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let Some(number) = self.game else {
            return read_log(&self.log)?.try_for_each(|record| say(summary(&record?)));
        };
        let found = read_log(&self.log)?
            .find(|record| record.as_ref().map_or(true, |record| record.number == number));
        let missing =
            || Error::new(format!("there is no game {number}; leave the number out to list the games"));
        let record = found.ok_or_else(|| missing().at(self.log.display()))??;
        match record.game.as_str() {
            sos::Position::NAME => self.show::<sos::Position>(&record),
            dots::Position::NAME => self.show::<dots::Position>(&record),
            other => Err(Error::unexpected(other, "the game sos or dots").at(self.log.display()).into()),
        }
    }

    fn show<G: Pictured>(&self, record: &Record) -> Outcome {
        let place = format!("{}: game {}", self.log.display(), record.number);
        let (start, steps) = record.replay::<G>().map_err(|fault| fault.at(place))?;
        let side_of = |mover: usize| mover ^ start.side_to_move().unwrap_or(0);
        let names = [0, 1].map(|mover| {
            let letter = start.side_to_move().map_or("", |_| [" (A)", " (B)"][side_of(mover)]);
            in_colour_of(side_of(mover), &(printable(&record.players[mover]) + letter))
        });
        say(format_args!("{}\n\n{}", start.caption(), start.picture(&[], true)))?;
        let mut history = Vec::new();
        for (step, number) in steps.iter().zip(1..) {
            history.push(Played { mv: step.mv, side: side_of(step.mover) });
            let note = match step.points {
                _ if number <= record.opening => " (opening)".to_owned(),
                0 => String::new(),
                points => format!(" for {}", counted(points.into(), "point")),
            };
            say(format_args!("\n{number}. {} plays {}{note}", names[step.mover], G::describe(step.mv)))?;
            say(step.after.picture(&history, true))?;
            say(format_args!("{} {}, {} {}", names[0], step.scores[0], names[1], step.scores[1]))?;
        }
        say(format_args!("\n{}", summary(record)))
    }
}

fn summary(record: &Record) -> String {
    let result = match (&record.forfeit, record.winner()) {
        (Some(forfeit), _) => format!("{} forfeits: {}", forfeit.player, forfeit.reason),
        (None, Some(winner)) => format!("{} wins", record.players[winner]),
        (None, None) => "a draw".to_owned(),
    };
    let Record { number, players: [first, second], scores, .. } = record;
    printable(&format!("Game {number}: {first} {}, {second} {}; {result}", scores[0], scores[1]))
}
