//! A move of Dots and Boxes, and the two sides that make them.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// A move: the number of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line(pub usize);

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Line {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        text.parse().map(Self).map_err(|_| Error::unexpected(text, "the number of a line"))
    }
}

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Moves first on an empty board.
    A,
    /// Moves second.
    B,
}

impl Player {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }

    /// 0 for A and 1 for B.
    pub(crate) fn side(self) -> usize {
        usize::from(self == Self::B)
    }

    pub(crate) fn symbol(self) -> char {
        match self {
            Self::A => 'A',
            Self::B => 'B',
        }
    }

    pub(super) fn from_char(symbol: char) -> Option<Self> {
        [Self::A, Self::B].into_iter().find(|player| player.symbol() == symbol.to_ascii_uppercase())
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}
