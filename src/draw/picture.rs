//! Boards drawn as text. The colours are dropped on the way out unless it leads to a terminal.

mod dots;
mod sos;

use anstyle::{AnsiColor, Style};

pub use crate::game::Played;
use crate::game::notation::{Notated, Notation};

const SIDES: [Style; 2] = [AnsiColor::BrightBlue.on_default().bold(), AnsiColor::Green.on_default().bold()];
pub const NEWEST: Style = AnsiColor::Red.on_default().bold();
pub const BEST: Style = AnsiColor::Green.on_default().bold();
pub const FAINT: Style = Style::new().dimmed();

pub fn in_colour_of(side: usize, text: &str) -> String {
    paint(SIDES[side % 2], text)
}

fn paint(style: Style, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{style}{text}{style:#}") }
}

/// What is written on a free line, or for a letter on a blank square.
pub type Label = (Style, String);

/// Centres the text by its width without the colour.
fn centred((style, text): &Label, width: usize) -> String {
    let spare = width.saturating_sub(text.len());
    format!("{}{}{}", " ".repeat(spare / 2), paint(*style, text), " ".repeat(spare - spare / 2))
}

/// How a game looks to people.
pub trait Pictured: Notated {
    /// How to type a move.
    const MOVE_FORM: &str;

    /// The game, the size and what is left to play.
    fn caption(&self) -> String;

    /// The board after `history`, with no final newline. `guides` adds SOS's row and column numbers.
    fn picture(&self, history: &[Played<Self::Move>], guides: bool) -> String;

    /// The board, with what it takes to write its moves in this notation.
    fn picture_in(&self, history: &[Played<Self::Move>], guides: bool, _notation: Notation) -> String {
        self.picture(history, guides)
    }

    /// The board with a label on every legal move.
    fn labelled(
        &self,
        history: &[Played<Self::Move>],
        label: &dyn Fn(Self::Move) -> Label,
        notation: Notation,
    ) -> String;

    /// Completes "Computer plays ...".
    fn describe(mv: Self::Move) -> String;

    fn describe_in(&self, mv: Self::Move, _notation: Notation) -> String {
        Self::describe(mv)
    }

    /// A line that names what has been scored, where the board shows that by colour alone.
    fn scored_so_far(&self) -> Option<String> {
        None
    }
}
