//! Boards drawn as text. The colours are dropped on the way out unless it leads to a terminal.

use anstyle::{AnsiColor, Style};

use crate::dots::{self, Line, column_name};
pub use crate::game::Played;
use crate::game::notation::{Notated, Notation};
use crate::text::counted;
use crate::{Game, sos};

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
        self.words().flatten().for_each(|square| styles[square] = styles[square].invert());
        if let Some(last) = history.last() {
            self.words_through(last.mv)
                .into_iter()
                .flatten()
                .for_each(|square| styles[square] = NEWEST.invert());
            let square = square_of(last.mv);
            styles[square] = SIDES[last.side].underline() | styles[square].get_effects();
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

    /// Each row takes two lines, for the labels of S and of O.
    fn labelled(&self, _: &[Played<sos::Move>], label: &dyn Fn(sos::Move) -> Label, _: Notation) -> String {
        let widest = self.moves().into_iter().map(|mv| label(mv).1.len()).max().unwrap_or(0);
        let (margin, width) = (self.rows().to_string().len(), widest + 4);
        let is_bare = |letter, mv| label(sos::Move { letter, ..mv }).1.is_empty();
        let cell = |mv: sos::Move| match self.letter(mv.row, mv.column) {
            Some(letter) if mv.letter == sos::Letter::S => (Style::new().bold(), letter.to_string()),
            Some(_) => Label::default(),
            None if mv.letter == sos::Letter::S
                && is_bare(sos::Letter::S, mv)
                && is_bare(sos::Letter::O, mv) =>
            {
                (FAINT, "-".to_owned())
            }
            None if is_bare(mv.letter, mv) => Label::default(),
            None => {
                (label(mv).0, format!("{}:{:>widest$}", mv.letter.symbol().to_ascii_lowercase(), label(mv).1))
            }
        };
        let line = |name: String, cell: &dyn Fn(usize) -> Label| {
            let cells: String = (1..=self.columns()).map(|column| centred(&cell(column), width)).collect();
            format!("{} {cells}", centred(&(FAINT, name), margin)).trim_end().to_owned()
        };
        let row = |row: usize| {
            let with = |name, letter| line(name, &|column| cell(sos::Move { row, column, letter }));
            format!("{}\n{}", with(row.to_string(), sos::Letter::S), with(String::new(), sos::Letter::O))
        };
        let rows: Vec<String> = (1..=self.rows()).map(row).collect();
        format!("{}\n{}", line(String::new(), &|column| (FAINT, column.to_string())), rows.join("\n\n"))
    }

    fn describe(mv: sos::Move) -> String {
        format!("{} at row {}, column {}", mv.letter, mv.row, mv.column)
    }

    fn scored_so_far(&self) -> Option<String> {
        let name = |square: usize| format!("{},{}", square / self.columns() + 1, square % self.columns() + 1);
        let words =
            Vec::from_iter(self.words().map(|[first, _, last]| format!("{}-{}", name(first), name(last))));
        (!words.is_empty()).then(|| format!("Words: {}", words.join("  ")))
    }
}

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
