//! Entrants, as they are written: `NAME=COMMAND`, `NAME [FOLDER] = COMMAND` or a built-in player.

use std::path::Path;

use super::builtin::Builtin;
use super::program::Program;
use crate::Error;
use crate::text::{MAX_INPUT_BYTES, decode, read_limited, valid};

const FORMS: &str = "NAME=COMMAND or a built-in player: random, safe-greedy, nodes:N, plies:N, time:SECONDS";
const LONGEST_NAME: usize = 200;

#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    /// The folder and the command as written, by which a log knows its players wherever they are moved.
    pub definition: String,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Builtin(Builtin),
    Program(Program),
}

impl Entrant {
    /// A program works in `home`, or in the folder that it names from there.
    pub fn parse(text: &str, home: &Path) -> Result<Self, Error> {
        let text = text.trim();
        let (name, folder, command) = match split(text) {
            Some(parts) => parts,
            None if Builtin::is_named_by(text) => (text, "", text),
            None => return Err(Error::unexpected(text, FORMS)),
        };
        if !(1..=LONGEST_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
            return Err(Error::unexpected(name, format!("a name of 1 to {LONGEST_NAME} visible characters")));
        }
        let kind = match Builtin::is_named_by(command) {
            true => command.parse().map(Kind::Builtin),
            false => Program::new(command, &home.join(folder)).map(Kind::Program),
        };
        let kind = kind.map_err(|fault| fault.at(format_args!("player {name}")))?;
        Ok(Self { name: name.to_owned(), definition: format!("[{folder}]={command}"), kind })
    }
}

/// The name, the folder and the command.
fn split(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = text.split_at(text.find(['=', '['])?);
    let Some(rest) = rest.strip_prefix('[') else { return Some((name.trim(), "", rest[1..].trim())) };
    rest.match_indices(']').find_map(|(end, _)| {
        let command = rest[end + 1..].trim_start().strip_prefix('=')?;
        Some((name.trim(), rest[..end].trim(), command.trim()))
    })
}

/// One player a line. Folders are found from the file's own.
pub fn read_roster(path: &Path) -> Result<Vec<Entrant>, Error> {
    let read = || {
        let bytes = read_limited(path)?;
        if bytes.len() > MAX_INPUT_BYTES {
            return Err(Error::new("found more than 1 MB, expected a list of players"));
        }
        let (text, home) = (decode(&bytes), path.parent().unwrap_or(Path::new("")));
        let lines = text.lines().map(str::trim).zip(1..);
        lines
            .filter(|(line, _)| !line.is_empty() && !line.starts_with('#'))
            .map(|(line, number)| {
                valid(line)
                    .and_then(|line| Entrant::parse(line, home))
                    .map_err(|fault| fault.at(format!("line {number}")))
            })
            .collect()
    };
    read().map_err(|fault: Error| fault.at(path.display()))
}
