//! A board of Dots and Boxes as text.

use anstyle::Style;

use super::{FAINT, Label, NEWEST, Pictured, Played, centred, in_colour_of, paint};
use crate::Game;
use crate::dots::{self, Line, column_name};
use crate::game::notation::{Notated, Notation};
use crate::text::counted;

impl Pictured for dots::Position {
    const MOVE_FORM: &str = "the number of a free line, or its two dots as in a1-b1";

    fn caption(&self) -> String {
        let (rows, columns, free) =
            (self.rows(), self.columns(), counted(self.moves_left() as u64, "free line"));
        format!("Dots and Boxes, {rows}x{columns} dots ({}x{} boxes), {free}", rows - 1, columns - 1)
    }

    fn picture(&self, history: &[Played<Line>], guides: bool) -> String {
        self.picture_in(history, guides, Notation::Numbers)
    }

    /// Free lines show their numbers, unless the dots have names.
    fn picture_in(&self, history: &[Played<Line>], _guides: bool, notation: Notation) -> String {
        let number = |line| match notation {
            Notation::Dots => Label::default(),
            _ => (FAINT, self.write_move(line, notation)),
        };
        // The board keeps its width as the high numbers go.
        let widest = self.size().lines().checked_sub(1).map_or(0, |last| number(Line(last)).1.len());
        lattice(self, history, &number, widest, notation)
    }

    fn labelled(
        &self,
        history: &[Played<Line>],
        label: &dyn Fn(Line) -> Label,
        notation: Notation,
    ) -> String {
        let widest = self.moves().into_iter().map(|line| label(line).1.len()).max().unwrap_or(0);
        lattice(self, history, label, widest, notation)
    }

    fn describe(mv: Line) -> String {
        format!("line {mv}")
    }

    fn describe_in(&self, mv: Line, notation: Notation) -> String {
        format!("line {}", self.write_move(mv, notation))
    }
}

/// Dots, lines and owners, with room for labels as wide as `widest`. The last line drawn is `===` or `#`.
fn lattice(
    position: &dots::Position,
    history: &[Played<Line>],
    label: &dyn Fn(Line) -> Label,
    widest: usize,
    notation: Notation,
) -> String {
    let (size, last) = (position.size(), history.last().map(|played| played.mv));
    // Each dot is centred over the widest label that can stand below it.
    let half = widest / 2;
    let span = 2 * half + 3;
    let stroke = |line: usize, width: usize, [old, new]: [&str; 2]| {
        let label = match position.is_drawn(Line(line)) {
            false => label(Line(line)),
            true if last == Some(Line(line)) => (NEWEST, new.to_owned()),
            true => (Style::new(), old.to_owned()),
        };
        centred(&label, width)
    };
    let guide = |name: &str| match notation {
        Notation::Dots => paint(FAINT, &format!("{name:>0$} ", size.rows.to_string().len())),
        _ => String::new(),
    };
    let (old, new) = ("-".repeat(span), "=".repeat(span));
    let mut lines = Vec::new();
    for row in 0..size.rows {
        let across = |column| stroke(size.horizontal(row, column), span, [&old, &new]) + "*";
        let across: String = (0..size.columns - 1).map(across).collect();
        lines.push(format!("{}{:half$}*{across}", guide(&(size.rows - row).to_string()), ""));
        let down = |column| {
            let owner =
                position.owner(row * (size.columns - 1) + column).filter(|_| column + 1 < size.columns);
            let inside =
                owner.map_or("   ".to_owned(), |owner| in_colour_of(owner.side(), &format!(" {owner} ")));
            stroke(size.vertical(row, column), 2 * half + 1, ["|", "#"]) + &inside
        };
        if row + 1 < size.rows {
            lines.push(guide("") + (0..size.columns).map(down).collect::<String>().trim_end());
        }
    }
    if notation == Notation::Dots {
        let names: String =
            (0..size.columns).map(|column| format!("{:1$}", column_name(column), span + 1)).collect();
        lines.push(format!("{}{:half$}{}", guide(""), "", paint(FAINT, names.trim_end())));
    }
    lines.join("\n")
}
