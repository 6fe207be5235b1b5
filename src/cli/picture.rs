//! Boards drawn as text. The colours are dropped on the way out unless it leads to a terminal.

use anstyle::{AnsiColor, Style};

use crate::dots::{self, Line};
pub use crate::game::Played;
use crate::text::counted;
use crate::{Game, sos};

const SIDES: [Style; 2] = [AnsiColor::BrightBlue.on_default().bold(), AnsiColor::Green.on_default().bold()];
const NEWEST: Style = AnsiColor::Red.on_default().bold();
const FAINT: Style = Style::new().dimmed();

pub fn in_colour_of(side: usize, text: &str) -> String {
    paint(SIDES[side % 2], text)
}

fn paint(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

/// How a game looks to people.
pub trait Pictured: Game {
    /// How to type a move.
    const MOVE_FORM: &str;

    /// The game, the size and what is left to play.
    fn caption(&self) -> String;

    /// The board after `history`, with no final newline. `guides` adds SOS's row and column numbers.
    fn picture(&self, history: &[Played<Self::Move>], guides: bool) -> String;

    /// Completes "Computer plays ...".
    fn describe(mv: Self::Move) -> String;

    /// The side to move, 0 or 1, in a game that names its players.
    fn side_to_move(&self) -> Option<usize>;
}

impl Pictured for sos::Position {
    const MOVE_FORM: &str = "row, column and letter, as in 2 3 S";

    fn caption(&self) -> String {
        format!(
            "SOS, {}x{}, {}",
            self.rows(),
            self.columns(),
            counted(self.moves_left() as u64, "blank square")
        )
    }

    fn picture(&self, history: &[Played<sos::Move>], guides: bool) -> String {
        if !guides {
            return self.row_texts().join("\n");
        }
        let (rows, columns) = (self.rows(), self.columns());
        let square_of = |mv: sos::Move| (mv.row - 1) * columns + mv.column - 1;
        let mut styles = vec![Style::new(); rows * columns];
        history.iter().for_each(|played| styles[square_of(played.mv)] = SIDES[played.side]);
        if let Some(last) = history.last() {
            self.words_through(last.mv).into_iter().flatten().for_each(|square| styles[square] = NEWEST);
            styles[square_of(last.mv)] = SIDES[last.side].underline();
        }
        let (margin, width) = (rows.to_string().len(), columns.to_string().len() + 1);
        let numbers: String = (1..=columns).map(|column| format!("{column:>width$}")).collect();
        let mut lines = vec![paint(FAINT, &format!("{:margin$}{numbers}", ""))];
        for (row, (letters, styles)) in self.row_texts().iter().zip(styles.chunks(columns)).enumerate() {
            let cell =
                |(letter, &style): (char, &Style)| " ".repeat(width - 1) + &paint(style, &letter.to_string());
            let cells: String = letters.chars().zip(styles).map(cell).collect();
            lines.push(paint(FAINT, &format!("{:>margin$}", row + 1)) + &cells);
        }
        lines.join("\n")
    }

    fn describe(mv: sos::Move) -> String {
        format!("{} at row {}, column {}", mv.letter, mv.row, mv.column)
    }

    fn side_to_move(&self) -> Option<usize> {
        None
    }
}

impl Pictured for dots::Position {
    const MOVE_FORM: &str = "the number of a free line";

    fn caption(&self) -> String {
        let (rows, columns, free) =
            (self.rows(), self.columns(), counted(self.moves_left() as u64, "free line"));
        format!("Dots and Boxes, {rows}x{columns} dots ({}x{} boxes), {free}", rows - 1, columns - 1)
    }

    /// Free lines show their numbers. The last line drawn is `===` or `#`.
    fn picture(&self, history: &[Played<Line>], _guides: bool) -> String {
        let size = self.size();
        let last = history.last().map(|played| played.mv);
        // Each dot is centred over the widest number that can stand below it.
        let half = size.lines().saturating_sub(1).to_string().len() / 2;
        let span = 2 * half + 3;
        let stroke = |line: usize, width: usize, [old, new]: [&str; 2]| {
            let (style, text) = match self.is_drawn(Line(line)) {
                false => (FAINT, line.to_string()),
                true if last == Some(Line(line)) => (NEWEST, new.to_owned()),
                true => (Style::new(), old.to_owned()),
            };
            format!("{text:^width$}").replace(&text, &paint(style, &text))
        };
        let (old, new) = ("-".repeat(span), "=".repeat(span));
        let mut lines = Vec::new();
        for row in 0..size.rows {
            let across = |column| stroke(size.horizontal(row, column), span, [&old, &new]) + "*";
            lines.push(format!("{:half$}*{}", "", (0..size.columns - 1).map(across).collect::<String>()));
            let down = |column| {
                let owner =
                    self.owner(row * (size.columns - 1) + column).filter(|_| column + 1 < size.columns);
                let inside =
                    owner.map_or("   ".to_owned(), |owner| in_colour_of(owner.side(), &format!(" {owner} ")));
                stroke(size.vertical(row, column), 2 * half + 1, ["|", "#"]) + &inside
            };
            if row + 1 < size.rows {
                lines.push((0..size.columns).map(down).collect::<String>().trim_end().to_owned());
            }
        }
        lines.join("\n")
    }

    fn describe(mv: Line) -> String {
        format!("line {mv}")
    }

    fn side_to_move(&self) -> Option<usize> {
        Some(self.mover().side())
    }
}
