//! A POSITION as users give it: a board, or the name of a file.

use std::path::Path;

use super::any_game::AnyGame;
use super::format::{Format, split_name};
use crate::error::quoted;
use crate::game::Sealed;
use crate::game::notation::Notation;
use crate::text::{self, MAX_INPUT_BYTES};
use crate::{Error, dots};

/// What reads as a board is one. Anything else may be a file.
pub fn read_game(text: &str, notation: Notation, warn: &dyn Fn(String)) -> Result<AnyGame, Error> {
    let fault = match AnyGame::from_arguments(text, notation) {
        Ok(game) => return Ok(game),
        Err(fault) => fault,
    };
    let (name, rest) = split_name(text).unwrap_or(("", text.trim()));
    let starts_with_size = rest.split_whitespace().next().is_none_or(text::reads_as_size);
    match Path::new(rest) {
        path if path.exists() && !text::reads_as_size(rest) => read_file(name, path, notation, warn),
        _ if name.is_empty() || starts_with_size || rest.contains("--moves") => Err(fault),
        _ => Err(fault.at(format_args!("{} is neither a file nor a board", quoted(rest)))),
    }
}

/// `name` is that of the game that the file must hold, or empty.
fn read_file(name: &str, path: &Path, notation: Notation, warn: &dyn Fn(String)) -> Result<AnyGame, Error> {
    with_text_of(path, |text| {
        let game = AnyGame::from_text(text, name, notation)?;
        if let (AnyGame::Dots(game), Format::Picture) = (&game, Format::of(text, name)) {
            guessed_mover(text, game.start()).into_iter().for_each(warn);
        }
        Ok(game)
    })
}

/// The mover changes who wins only when the scores differ.
fn guessed_mover(text: &str, start: &dots::Position) -> Option<String> {
    let (said, is_uneven) =
        (format!("{} to move", start.mover()), start.lead().is_some_and(|lead| lead != 0));
    let warning = || format!("The picture does not say who moves, so it is read as if it said \"{said}\".");
    (is_uneven && !text.contains(&said)).then(warning)
}

/// Reads a file's text, and names the file in any error.
pub fn with_text_of<T>(path: &Path, read: impl FnOnce(&str) -> Result<T, Error>) -> Result<T, Error> {
    let result = text::read_limited(path).and_then(|bytes| match bytes.len() > MAX_INPUT_BYTES {
        true => Err(Error::new("found more than 1 MB, expected a file of at most that")),
        false => read(&text::decode(&bytes)),
    });
    result.map_err(|fault| fault.at(path.display()))
}
