//! `--csv` and `--html`, as `match` and `replay` take them.

use std::path::PathBuf;

use crate::Error;
use crate::arena::{Games, Publication};
use crate::cli::output::{Fallible, say};
use crate::cli::targets::check_targets;
use crate::formats::save::save_atomically;

#[derive(Debug, clap::Args)]
pub struct Publishing {
    /// Also save the standings as CSV
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Also save one page with the standings, the forfeits and every game
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

impl Publishing {
    /// Before the work: neither file may replace the other or one of `kept`.
    pub fn check<'a>(&'a self, kept: impl IntoIterator<Item = &'a PathBuf>) -> Result<(), Error> {
        check_targets(self.csv.iter().chain(&self.html), kept)
    }

    /// Each of the three is tried, whatever becomes of the others.
    pub fn publish(&self, publication: &Publication<'_>, games: &Games) -> Fallible {
        let csv = self.csv.iter().try_for_each(|path| save_atomically(path, &publication.csv()?));
        let html = self.html.iter().try_for_each(|path| save_atomically(path, &publication.page(games)));
        let shown = say(publication.text());
        csv.and(html)?;
        shown
    }
}
