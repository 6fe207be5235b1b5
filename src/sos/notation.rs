//! Positions as one line of text.

use std::fmt;
use std::str::FromStr;

use super::moves::Letter;
use super::position::Position;
use crate::{Error, text};

impl Position {
    /// Each row as its letters and hyphens.
    pub(crate) fn row_texts(&self) -> Vec<String> {
        let symbol = |letter: &Option<Letter>| letter.map_or('-', Letter::symbol);
        self.letters().chunks(self.columns()).map(|row| row.iter().map(symbol).collect()).collect()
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
