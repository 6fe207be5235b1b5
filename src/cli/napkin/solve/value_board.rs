//! The value of every move, drawn on its line or square.

use std::collections::HashMap;

use anstyle::{AnsiColor, Style};

use super::answer::{Advice, Worth};
use crate::cli::picture::{FAINT, Label, Pictured};
use crate::game::notation::Notation;
use crate::text::signed;

const BEST: Style = AnsiColor::Green.on_default().bold();

/// An empty line, a legend and the board. `None` if no move was valued.
pub fn value_board<G: Pictured>(position: &G, advice: &Advice, notation: Notation) -> Option<String> {
    let moves = advice.moves.as_ref().filter(|moves| !moves.is_empty())?;
    let worths: HashMap<&str, Worth> = moves.iter().map(|(mv, worth)| (mv.as_str(), *worth)).collect();
    let label = |mv| match worths.get(position.write_move(mv, notation).as_str()) {
        Some(&worth) if advice.is_best(worth) => (BEST, format!("[{}]", signed(worth.value, 0))),
        Some(worth) if worth.is_exact() => (Style::new(), signed(worth.value, 0)),
        Some(worth) => (FAINT, format!("{}?", signed(worth.value, 0))),
        None => Label::default(),
    };
    let marks = [
        ("; [ ] marks the best", worths.values().any(|&worth| advice.is_best(worth))),
        ("; ? marks an estimate", worths.values().any(|worth| !worth.is_exact())),
    ];
    let legend: String = marks.into_iter().filter_map(|(text, is_used)| is_used.then_some(text)).collect();
    Some(format!("\nEach move's value{legend}\n{}", position.labelled(&[], &label, notation)))
}
