//! `napkin check`: entries against their assignment.

use std::path::PathBuf;
use std::time::Duration;

use super::bars::progress_bar;
use super::roster::Roster;
use super::signals;
use crate::arena::{Assignment, Conditions, Grades, Verdict, check_entries};
use crate::cli::arguments::{self, Which};
use crate::cli::output::{Failure, Fallible, remark, say};
use crate::cli::targets::check_targets;
use crate::formats::save::save_atomically;
use crate::text::positive_seconds;
use crate::{dots, sos};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
{arguments} stands for all seven arguments of dox, and {input}, {nodes} and {output} for those of sos.
The exit status is 1 if any entry fails.

Examples:
  napkin check dots --player 'mine=python3 dox.py {arguments}'
  napkin check sos --players class.txt --csv marks.csv

This is not a sandbox: programs run with your rights.")]
pub struct Arguments {
    /// The assignment
    #[arg(ignore_case = true)]
    game: Which,
    #[command(flatten)]
    roster: Roster,
    /// The limit on each call of a program
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = positive_seconds)]
    timeout: Duration,
    /// Overlook an exit status after a legal move, and take a Dox entry's last number as its move
    #[arg(long)]
    lenient: bool,
    /// Fixes the positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Entries to check at once
    #[arg(long, value_name = "N", default_value = "1", value_parser = arguments::threads)]
    jobs: usize,
    /// Also save the table as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print one JSON object for each entry
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Fallible {
        match self.game {
            Which::Sos => self.check::<sos::Position>(),
            Which::Dots => self.check::<dots::Position>(),
        }
    }

    fn check<G: Assignment>(self) -> Fallible {
        let (entries, monitor) = (self.roster.programs()?, signals::monitor());
        check_targets(&self.csv, &self.roster.players)?;
        let conditions =
            Conditions { lenient: self.lenient, jobs: self.jobs, ..Conditions::strict(self.timeout) };
        let bar = progress_bar(entries.len() as u64);
        bar.enable_steady_tick(Duration::from_millis(250));
        let verdicts = check_entries::<G>(&entries, self.seed, conditions, &monitor, |done| {
            bar.set_position(done as u64)
        });
        bar.finish_and_clear();
        let verdicts = verdicts?;

        for Verdict { player, untested, .. } in verdicts.iter().filter(|verdict| !verdict.untested.is_empty())
        {
            let (placeholder, names) = (G::SEARCH_PLACEHOLDER, untested.join(", "));
            remark(format_args!(
                "warning: the command of {player} has no {placeholder}; not checked: {names}"
            ));
        }
        let grades = Grades(&verdicts);
        let shown = if verdicts.is_empty() {
            Ok(())
        } else {
            say(if self.json { grades.json() } else { grades.text() })
        };
        if verdicts.len() < entries.len() {
            remark(format_args!("Stopped after {} of {}. No file is saved.", verdicts.len(), entries.len()));
            return Err(Failure::Interrupted);
        }
        self.csv.iter().try_for_each(|path| save_atomically(path, &grades.csv()?))?;
        if verdicts.iter().all(Verdict::passed) { shown } else { Err(Failure::Shown) }
    }
}
