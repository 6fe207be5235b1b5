//! The players, as `match`, `check` and `table` take them.

use std::path::{Path, PathBuf};

use crate::Error;
use crate::arena::{Entrant, check_names, read_roster};
use crate::cli::output::remark;

#[derive(Debug, clap::Args)]
pub struct Roster {
    /// One player; repeat it for each
    #[arg(long, value_name = "NAME=COMMAND")]
    player: Vec<String>,
    /// A file of players, one a line
    #[arg(long, value_name = "FILE")]
    pub players: Vec<PathBuf>,
}

impl Roster {
    pub fn is_empty(&self) -> bool {
        self.player.is_empty() && self.players.is_empty()
    }

    /// As a shell would take them, each after a space.
    pub fn as_arguments(&self) -> String {
        let players = self.player.iter().map(|text| format!(" --player {}", shell_words::quote(text)));
        let files = self
            .players
            .iter()
            .map(|path| format!(" --players {}", shell_words::quote(&path.to_string_lossy())));
        players.chain(files).collect()
    }

    pub fn entrants(&self) -> Result<Vec<Entrant>, Error> {
        let mut entrants = Vec::new();
        for text in &self.player {
            entrants.push(Entrant::parse(text, Path::new("")).map_err(|fault| fault.at("--player"))?);
        }
        for path in &self.players {
            entrants.extend(read_roster(path)?);
        }
        check_names(&entrants).map(|()| entrants)
    }

    /// Without the built-in players, which a list for a tournament may hold.
    pub fn programs(&self) -> Result<Vec<Entrant>, Error> {
        let (programs, others): (Vec<_>, Vec<_>) =
            self.entrants()?.into_iter().partition(|entrant| entrant.program().is_some());
        if programs.is_empty() {
            return Err(Error::new("found no program, expected --player NAME=COMMAND or --players FILE"));
        }
        others
            .iter()
            .for_each(|other| remark(format_args!("Leaving out {}, which is built in.", other.name)));
        Ok(programs)
    }
}
