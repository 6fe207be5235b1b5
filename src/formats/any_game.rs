//! A game of either kind, read from any of the forms that napkin takes.

use std::fmt;

use super::format::{Format, is_saved_game, split_name};
use crate::error::quoted;
use crate::game::notation::Notation;
use crate::game::transcript::Transcript;
use crate::{Error, dots, sos, text};

const POSITIONS: &str = "a position such as sos 4x4, sos S--/-O-/---, sos FILE, dots 4x4 or dots FILE";
const FORMATS: &str = "a format that napkin reads: a picture with + or * for its dots, an SOS file, \
    or a line such as dots 3x3 --moves \"a1-b1 7\"";

#[derive(Clone, Debug)]
pub enum AnyGame {
    Sos(Transcript<sos::Position>),
    Dots(Transcript<dots::Position>),
}

/// Evaluates an expression on the transcript of either game.
macro_rules! in_either_game {
    ($game:expr, $transcript:ident => $body:expr) => {
        match $game {
            $crate::formats::any_game::AnyGame::Sos($transcript) => $body,
            $crate::formats::any_game::AnyGame::Dots($transcript) => $body,
        }
    };
}
#[cfg(feature = "cli")]
pub(crate) use in_either_game;

impl AnyGame {
    /// The game's name, a position, and perhaps `--moves LIST`.
    pub fn from_arguments(text: &str, notation: Notation) -> Result<Self, Error> {
        Self::with_moves(text, notation, |position| match split_name(position) {
            Some(("sos", board)) if !board.is_empty() => {
                sos::Position::read(board).map(|start| Self::Sos(Transcript::new(start)))
            }
            Some(("dots", board)) => {
                dots::Position::read(board, notation).map(|start| Self::Dots(Transcript::new(start)))
            }
            _ => Err(Error::unexpected(position.trim(), POSITIONS)),
        })
    }

    /// A decoded file: a picture, an SOS file, or arguments. A title may come first. `name` is that of
    /// the game that it must hold, or empty.
    pub fn from_text(text: &str, name: &str, notation: Notation) -> Result<Self, Error> {
        let format = Format::of(text, name);
        let start = |position: &str| match format {
            Format::SosFile => {
                Ok(Self::Sos(Transcript::new(sos::Position::from_file_bytes(position.as_bytes())?)))
            }
            _ => match dots::Position::from_picture(position) {
                Some(start) => Ok(Self::Dots(Transcript::new(start?))),
                None => Self::from_one_line_of(position, notation),
            },
        };
        let game = match format {
            Format::SavedGame => Self::from_one_line_of(text, notation),
            _ => Self::with_moves(text, notation, start),
        };
        match (game?, name) {
            (Self::Sos(_), "dots") => Err(Error::new("found a game of SOS, expected Dots and Boxes")),
            (Self::Dots(_), "sos") => Err(Error::new("found a game of Dots and Boxes, expected SOS")),
            (game, _) => Ok(game),
        }
    }

    /// What a file may hold; or a position without its game's name, or moves, for the game of `start`.
    pub fn from_paste(text: &str, start: &str, notation: Notation) -> Result<Self, Error> {
        Self::from_text(text, "", notation).or_else(|fault| {
            let name = start.split(' ').next().unwrap_or_default();
            match Format::of(text, "") {
                Format::Board => Self::from_arguments(&format!("{name} {text}"), notation),
                Format::Moves => Self::from_arguments(&format!("{start} --moves {text}"), notation),
                _ => Err(fault),
            }
        })
    }

    fn from_one_line_of(text: &str, notation: Notation) -> Result<Self, Error> {
        let lines = text.lines().filter_map(|line| line.split('#').next()).zip(1..);
        let mut named: Vec<_> = lines.filter(|(line, _)| split_name(line).is_some()).collect();
        let read = |&(line, number): &(&str, usize)| {
            let game = text::valid(line).and_then(|line| Self::from_arguments(line, notation));
            game.map_err(|fault| fault.at(format_args!("line {number}")))
        };
        // Any others that start with a game's name are a title or a caption.
        named.sort_by_key(|(line, _)| is_saved_game(line));
        let Some((last, earlier)) = named.split_last() else {
            let first = text.lines().map(str::trim).find(|line| !line.is_empty());
            return Err(Error::unexpected(first.unwrap_or_default(), FORMATS));
        };
        match earlier.iter().find(|line| read(line).is_ok()) {
            Some((line, number)) => Err(Error::new(format!(
                "line {number}: found {} and another, expected one position; solve --batch takes many",
                quoted(line.trim())
            ))),
            None => read(last),
        }
    }

    fn with_moves(
        text: &str,
        notation: Notation,
        start: impl FnOnce(&str) -> Result<Self, Error>,
    ) -> Result<Self, Error> {
        let (position, list) = text.split_once("--moves").unwrap_or((text, ""));
        let mut game = start(position)?;
        game.play_list(list, notation)?;
        Ok(game)
    }

    pub fn moves_played(&self) -> usize {
        in_either_game!(self, transcript => transcript.history().len())
    }

    pub fn play_list(&mut self, list: &str, notation: Notation) -> Result<(), Error> {
        in_either_game!(self, transcript => transcript.play_list(list, notation))
    }
}

/// A position of either game, as `napkin` takes it.
#[derive(Clone, Debug)]
pub enum AnyPosition {
    Sos(sos::Position),
    Dots(dots::Position),
}

impl From<AnyGame> for AnyPosition {
    fn from(game: AnyGame) -> Self {
        match game {
            AnyGame::Sos(transcript) => Self::Sos(transcript.end().clone()),
            AnyGame::Dots(transcript) => Self::Dots(transcript.end().clone()),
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

impl From<sos::Position> for AnyPosition {
    fn from(position: sos::Position) -> Self {
        Self::Sos(position)
    }
}

impl From<dots::Position> for AnyPosition {
    fn from(position: dots::Position) -> Self {
        Self::Dots(position)
    }
}
