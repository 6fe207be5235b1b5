//! The POSITION argument.

use std::ffi::OsString;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::{Error, dots, sos, text};

/// A position of either game, as `napkin` takes it.
#[derive(Clone, Debug)]
pub enum AnyPosition {
    Sos(sos::Position),
    Dots(dots::Position),
}

impl FromStr for AnyPosition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (game, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
        match (game.to_ascii_lowercase().as_str(), rest.trim()) {
            ("sos", rest) if !rest.is_empty() => sos_board_or_file(rest).map(Self::Sos),
            ("dots", rest) => rest.parse().map(Self::Dots),
            _ => Err(Error::unexpected(
                text.trim(),
                "a position such as sos 4x4, sos S--/-O-/---, sos FILE or dots 4x4",
            )),
        }
    }
}

impl fmt::Display for AnyPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sos(position) => write!(f, "sos {position}"),
            Self::Dots(position) => write!(f, "dots {position}"),
        }
    }
}

fn sos_board_or_file(text: &str) -> Result<sos::Position, Error> {
    text.parse().or_else(|fault: Error| {
        if text::reads_as_size(text) {
            Err(fault)
        } else if Path::new(text).exists() {
            sos::Position::read_file(Path::new(text))
        } else {
            Err(fault.at(format_args!("{} is neither a file nor a board", crate::error::quoted(text))))
        }
    })
}

/// Respells the blanks of an SOS board that starts with a hyphen, which would be taken for a flag.
pub fn with_boards_protected(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut words: Vec<OsString> = words.collect();
    let is_board = |word: &OsString| {
        word.to_str().is_some_and(|word| {
            word.starts_with('-') && word.chars().all(|symbol| "SOso-._/".contains(symbol))
        })
    };
    let Some(game) = words.iter().position(|word| word.eq_ignore_ascii_case("sos")) else { return words };
    for index in game + 1..words.len() {
        // Further on, `-` and `--` keep their usual meanings, as `--` does before a board.
        let escapes = words[index] == "--" && words.get(index + 1).is_some_and(is_board);
        if is_board(&words[index]) && !escapes && (index == game + 1 || words[index].len() > 2) {
            words[index] = words[index].to_string_lossy().replace('-', "_").into();
        }
    }
    words
}
