//! The two games, as tables speak of them.

use crate::arena::Refereed;
use crate::{Error, dots, sos};

/// Rows and columns.
pub type Size = (usize, usize);

/// A game, with the words that tables use for it.
pub trait Measured: Refereed {
    const TITLE: &'static str;
    /// What a size counts.
    const UNIT: &'static str;
    /// What a move uses up.
    const EMPTY: &'static str;
    /// What counts as a node, in a sentence.
    const NODE: &'static str;
    /// Of the boards worth solving.
    const SHORTEST_SIDE: usize;
    /// The depth at which a match of a hundred games still takes seconds.
    const AFFORDABLE_PLIES: u32;

    fn empty(size: Size) -> Result<Self, Error>;

    fn describe(size: Size) -> String;
}

impl Measured for sos::Position {
    const TITLE: &'static str = "SOS";
    const UNIT: &'static str = "squares";
    const EMPTY: &'static str = "empty squares";
    const NODE: &'static str =
        "A node is every position that a search makes, even if it only ranks it or looks it up.";
    const SHORTEST_SIDE: usize = 1;
    const AFFORDABLE_PLIES: u32 = 4;

    fn empty((rows, columns): Size) -> Result<Self, Error> {
        Self::new(rows, columns)
    }

    fn describe((rows, columns): Size) -> String {
        format!("{rows}x{columns}")
    }
}

impl Measured for dots::Position {
    const TITLE: &'static str = "Dots and Boxes";
    const UNIT: &'static str = "dots";
    const EMPTY: &'static str = "free lines";
    const NODE: &'static str = "A node is a position that a search moves into.";
    const SHORTEST_SIDE: usize = 2;
    const AFFORDABLE_PLIES: u32 = 6;

    fn empty((rows, columns): Size) -> Result<Self, Error> {
        Self::new(rows, columns)
    }

    fn describe((rows, columns): Size) -> String {
        format!("{rows}x{columns} dots ({}x{} boxes)", rows - 1, columns - 1)
    }
}
