//! An SOS board as text.

use anstyle::Style;

use super::{FAINT, Label, NEWEST, Pictured, Played, SIDES, centred, paint};
use crate::game::notation::Notation;
use crate::text::counted;
use crate::{Game, sos};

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
