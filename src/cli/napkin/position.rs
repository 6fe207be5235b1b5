//! The POSITION argument, and the options that go with it.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::cli::output::remark;
use crate::error::quoted;
use crate::formats::any_game::AnyGame;
use crate::formats::format::{Format, below_title, split_name};
use crate::game::Sealed;
use crate::game::notation::Notation;
use crate::text::{self, MAX_INPUT_BYTES};
use crate::{Error, dots, sos};

/// The options of every command that takes a POSITION.
#[derive(Debug, clap::Args)]
pub struct PositionOptions {
    /// Play these moves first, such as "0 7 a1-b1" or "1,1,S 2,2,O"
    #[arg(long, value_name = "LIST", conflicts_with = "moves_file")]
    moves: Option<String>,
    /// Play the moves in this file first
    #[arg(long, value_name = "FILE")]
    moves_file: Option<PathBuf>,
    /// How line numbers are read, and how moves are written
    #[arg(long, value_enum, ignore_case = true, default_value = "numbers")]
    pub notation: Notation,
}

impl PositionOptions {
    /// The position that the words give, and the moves from it.
    pub fn game(&self, words: &[String]) -> Result<AnyGame, Error> {
        let mut game = read_game(&words.join(" "), self.notation)?;
        self.play_on(&mut game)?;
        Ok(game)
    }

    /// The position after the moves.
    pub fn position(&self, words: &[String]) -> Result<AnyPosition, Error> {
        self.game(words).map(AnyPosition::from)
    }

    pub fn play_on(&self, game: &mut AnyGame) -> Result<(), Error> {
        let before = game.moves_played();
        match (&self.moves, &self.moves_file) {
            (_, Some(path)) => with_text_of(path, |list| game.play_list(below_title(list), self.notation))?,
            (Some(list), _) if !list.trim().is_empty() => {
                game.play_list(list, self.notation).map_err(|fault| fault.at("--moves"))?;
            }
            _ => return Ok(()),
        }
        if game.moves_played() == before {
            remark("The list holds no moves, so none is played.");
        }
        Ok(())
    }
}

/// A position of either game, as `napkin` takes it.
#[derive(Clone, Debug)]
pub enum AnyPosition {
    Sos(sos::Position),
    Dots(dots::Position),
}

impl AnyPosition {
    pub fn read(text: &str, notation: Notation) -> Result<Self, Error> {
        read_game(text, notation).map(Self::from)
    }
}

impl From<AnyGame> for AnyPosition {
    fn from(game: AnyGame) -> Self {
        match game {
            AnyGame::Sos(transcript) => Self::Sos(transcript.end().clone()),
            AnyGame::Dots(transcript) => Self::Dots(transcript.end().clone()),
        }
    }
}

impl FromStr for AnyPosition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text, Notation::default())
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

/// What reads as a board is one. Anything else may be a file.
fn read_game(text: &str, notation: Notation) -> Result<AnyGame, Error> {
    let fault = match AnyGame::from_arguments(text, notation) {
        Ok(game) => return Ok(game),
        Err(fault) => fault,
    };
    let (name, rest) = split_name(text).unwrap_or(("", text.trim()));
    let starts_with_size = rest.split_whitespace().next().is_none_or(text::reads_as_size);
    match Path::new(rest) {
        path if path.exists() && !text::reads_as_size(rest) => read_file(name, path, notation),
        _ if name.is_empty() || starts_with_size || rest.contains("--moves") => Err(fault),
        _ => Err(fault.at(format_args!("{} is neither a file nor a board", quoted(rest)))),
    }
}

/// `name` is that of the game that the file must hold, or empty.
fn read_file(name: &str, path: &Path, notation: Notation) -> Result<AnyGame, Error> {
    with_text_of(path, |text| {
        let game = AnyGame::from_text(text, name, notation)?;
        if let (AnyGame::Dots(game), Format::Picture) = (&game, Format::of(text, name)) {
            warn_of_guessed_mover(text, game.start());
        }
        Ok(game)
    })
}

/// The mover changes who wins only when the scores differ.
fn warn_of_guessed_mover(text: &str, start: &dots::Position) {
    let (mover, is_uneven) = (start.mover(), start.lead().is_some_and(|lead| lead != 0));
    if is_uneven && !text.contains(&format!("{mover} to move")) {
        remark(format_args!(
            "The picture does not say who moves, so it is read as if it said \"{mover} to move\"."
        ));
    }
}

/// Reads a file's text, and names the file in any error.
fn with_text_of<T>(path: &Path, read: impl FnOnce(&str) -> Result<T, Error>) -> Result<T, Error> {
    let result = text::read_limited(path).and_then(|bytes| match bytes.len() > MAX_INPUT_BYTES {
        true => Err(Error::new("found more than 1 MB, expected a file of at most that")),
        false => read(&text::decode(&bytes)),
    });
    result.map_err(|fault| fault.at(path.display()))
}

/// Respells the blanks of an SOS board that starts with a hyphen, which would be taken for a flag.
pub fn with_boards_protected(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut words: Vec<OsString> = words.collect();
    let is_board = |word: &OsString| {
        word.to_str().is_some_and(|word| {
            word.starts_with('-')
                && word.chars().all(|symbol| "SOso._/…".contains(symbol) || text::is_dash(symbol))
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
