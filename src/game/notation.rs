//! Moves as players write them, one by one and in lists.
#![doc(hidden)]

use super::Game;
use crate::Error;

/// How the lines of Dots and Boxes are numbered and written. SOS has one notation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(
    feature = "bindings",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Notation {
    /// The horizontal lines row by row, then the vertical ones column by column
    #[default]
    Numbers,
    /// A line's two dots, as on Little Golem: a1-b1
    Dots,
    /// The horizontal lines row by row, then the vertical ones row by row
    Openspiel,
}

/// How a game is written down.
pub trait Notated: Game + Eq + 'static {
    /// The most words that a move is typed in. All but the last are numbers.
    const WORDS_IN_MOVE: usize;

    fn read_move(&self, text: &str, notation: Notation) -> Result<Self::Move, Error>;

    fn write_move(&self, mv: Self::Move, notation: Notation) -> String;

    /// The game's name and the position with its scores, as a POSITION argument.
    fn as_argument(&self) -> String;

    /// In Dots and Boxes, 1 for each drawn line and 0 for each free one, as this notation numbers them.
    fn lines(&self, _notation: Notation) -> Option<String> {
        None
    }

    /// The side to move, 0 or 1, in a game that names its players.
    fn side_to_move(&self) -> Option<usize>;

    /// The letters or lines on the board.
    fn moves_made(&self) -> usize;
}

pub const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// The text of each move in a list, without turn numbers, bars between turns, quotes and `#` comments.
pub fn split_moves<G: Notated>(list: &str) -> Vec<String> {
    // Python prints OpenSpiel's history in brackets.
    let list = list.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(list);
    let is_gap = |symbol: char| symbol.is_whitespace() || ",;|".contains(symbol) || QUOTES.contains(&symbol);
    let is_number = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    let lines = list.lines().filter_map(|line| line.split('#').next());
    let mut words = lines.flat_map(|line| line.split(is_gap)).filter(|word| !word.is_empty()).peekable();
    let (mut moves, mut parts, mut has_turn_numbers) = (Vec::new(), Vec::new(), false);
    while let Some(mut word) = words.next() {
        // A full stop after the last move of an unnumbered list must not make that move vanish.
        if let Some((turn, rest)) = word.split_once('.')
            && is_number(turn)
            && (has_turn_numbers || !rest.is_empty() || words.peek().is_some())
        {
            (word, has_turn_numbers) = (rest.trim_start_matches('.'), true);
        }
        if word.is_empty() {
            continue;
        }
        parts.push(word);
        if parts.len() == G::WORDS_IN_MOVE || !is_number(word) {
            moves.push(std::mem::take(&mut parts).join(","));
        }
    }
    moves.extend((!parts.is_empty()).then(|| parts.join(",")));
    moves
}
