//! The value of every move, drawn on its line or square.

use anstyle::{AnsiColor, Style};

use ahash::AHashMap;

use super::answer::{Advice, Worth};
use crate::draw::picture::{FAINT, Label, Pictured};
use crate::game::notation::Notation;
use crate::text::signed;

const BEST: Style = AnsiColor::Green.on_default().bold();

/// An empty line, a legend and the board. `None` if no move was valued.
pub fn value_board<G: Pictured>(position: &G, advice: &Advice, notation: Notation) -> Option<String> {
    let moves = advice.moves.as_ref().filter(|moves| !moves.is_empty())?;
    let label = |worth: Worth| match () {
        () if advice.is_best(worth) => (BEST, format!("[{}]", signed(worth.value, 0))),
        () if worth.is_exact() => (Style::new(), signed(worth.value, 0)),
        () => (FAINT, format!("{}?", signed(worth.value, 0))),
    };
    let marks = [
        ("; [ ] marks the best", moves.iter().any(|&(_, worth)| advice.is_best(worth))),
        ("; ? marks an estimate", moves.iter().any(|(_, worth)| !worth.is_exact())),
    ];
    let legend: String = marks.into_iter().filter_map(|(text, is_used)| is_used.then_some(text)).collect();
    Some(format!("\nEach move's value{legend}\n{}", board(position, moves, label, notation)))
}

/// The same for the outcome of every move.
pub fn outcome_board<G: Pictured>(position: &G, advice: &Advice, notation: Notation) -> Option<String> {
    let moves = advice.moves.as_ref().filter(|moves| !moves.is_empty())?;
    let label = |worth: Worth| match worth.outcome {
        Some(outcome) => {
            let style = if worth.outcome == advice.worth.outcome { BEST } else { Style::new() };
            (style, outcome.name()[..1].to_uppercase())
        }
        None => (FAINT, "?".to_owned()),
    };
    Some(format!("\nEach move's outcome: Win, Draw or Loss\n{}", board(position, moves, label, notation)))
}

fn board<G: Pictured>(
    position: &G,
    moves: &[(String, Worth)],
    label: impl Fn(Worth) -> Label,
    notation: Notation,
) -> String {
    let worths: AHashMap<&str, Worth> = moves.iter().map(|(mv, worth)| (mv.as_str(), *worth)).collect();
    let label = |mv| {
        worths
            .get(position.write_move(mv, notation).as_str())
            .map_or_else(Label::default, |&worth| label(worth))
    };
    position.labelled(&[], &label, notation)
}
