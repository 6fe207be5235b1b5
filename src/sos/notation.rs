//! Positions as one line of text.

use std::fmt;
use std::str::FromStr;

use super::moves::{Letter, Move};
use super::position::Position;
use crate::game::notation::{Notated, Notation};
use crate::{Error, Game, text};

impl Position {
    /// Each row as its letters and hyphens.
    pub(crate) fn row_texts(&self) -> Vec<String> {
        let symbol = |letter: &Option<Letter>| letter.map_or('-', Letter::symbol);
        self.letters().chunks(self.columns()).map(|row| row.iter().map(symbol).collect()).collect()
    }

    /// As `FromStr`, perhaps followed by `score 12 5`, with the mover's first.
    pub(crate) fn read(text: &str) -> Result<Self, Error> {
        let Some((board, scores)) = text.split_once(" score ") else { return text.parse() };
        let score = |text: &str| text.trim().parse::<i64>().ok().and_then(|score| u64::try_from(score).ok());
        match scores.trim().split_once(' ').map(|(mover, opponent)| (score(mover), score(opponent))) {
            Some((Some(mover), Some(opponent))) => Ok(board.parse::<Self>()?.with_scores(mover, opponent)),
            _ => Err(Error::unexpected(scores, "two scores, as in score 12 5")),
        }
    }
}

impl Notated for Position {
    const WORDS_IN_MOVE: usize = 3;

    fn read_move(&self, text: &str, _: Notation) -> Result<Move, Error> {
        text.parse()
    }

    fn write_move(&self, mv: Move, _: Notation) -> String {
        mv.to_string()
    }

    fn as_argument(&self) -> String {
        let board = match self.moves_made() {
            0 => format!("{}x{}", self.rows(), self.columns()),
            _ => self.to_string(),
        };
        match self.scores {
            (0, 0) => format!("sos {board}"),
            (mover, opponent) => format!("sos {board} score {mover} {opponent}"),
        }
    }

    fn side_to_move(&self) -> Option<usize> {
        None
    }

    fn lead(&self) -> Option<i128> {
        Some(i128::from(self.scores.0) - i128::from(self.scores.1))
    }

    fn moves_made(&self) -> usize {
        self.rows() * self.columns() - self.moves_left()
    }
}

/// One row of letters and blanks, with any spaces between them.
pub(super) fn parse_row(row: &str) -> Result<Vec<Option<Letter>>, Error> {
    let square = |(index, symbol): (usize, char)| {
        let fault = match (symbol, Letter::from_char(symbol)) {
            ('-' | '.' | '_', _) => return Ok(None),
            (_, Some(letter)) => return Ok(Some(letter)),
            ('0', _) => Error::new("found a zero, expected the letter O (or S, or - for a blank)"),
            _ => Error::unexpected(&symbol.to_string(), "S, O or - for a blank"),
        };
        Err(fault.at(format_args!("column {}", index + 1)))
    };
    row.chars().filter(|symbol| !symbol.is_whitespace()).enumerate().map(square).collect()
}

pub(super) fn check_row_length(found: usize, expected: usize) -> Result<(), Error> {
    match found == expected {
        true => Ok(()),
        false => {
            Err(Error::new(format!("found {}, expected {expected}", text::counted(found as u64, "square"))))
        }
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        if text::reads_as_size(text) {
            let (rows, columns) = text::size(text)?;
            return Self::new(rows, columns);
        }
        let (mut letters, mut rows, mut columns) = (Vec::new(), 0, None);
        for row in text.split('/') {
            rows += 1;
            let at_row = |fault: Error| fault.at(format_args!("row {rows}"));
            let row = parse_row(row).map_err(at_row)?;
            check_row_length(row.len(), *columns.get_or_insert(row.len())).map_err(at_row)?;
            letters.extend(row);
        }
        Self::with_letters(rows, columns.unwrap_or(0), &letters)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.row_texts().join("/"))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "sos {self} {:?}", self.scores)
    }
}
