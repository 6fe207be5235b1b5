//! Reading a board that is drawn as text: Wilson's, ours, or one typed by hand.

use crate::Error;
use crate::dots::geometry::Size;
use crate::dots::moves::Player;
use crate::dots::position::Position;
use crate::text::{counted, is_dash, valid};

const TAB_STOP: usize = 8;

/// One line of the text, with a character for each column.
struct Row {
    number: usize,
    symbols: Vec<char>,
    /// The columns of its dots, if it is a row of dots.
    dots: Vec<usize>,
}

impl Row {
    fn new(text: &str, number: usize) -> Self {
        let mut symbols = Vec::new();
        for symbol in text.chars() {
            match symbol {
                '\t' => symbols.resize((symbols.len() / TAB_STOP + 1) * TAB_STOP, ' '),
                _ => symbols.push(if symbol.is_whitespace() { ' ' } else { symbol }),
            }
        }
        let dots = dot_columns(&symbols).unwrap_or_default();
        Self { number, symbols, dots }
    }

    /// Whether it is a title or a remark, and so no part of a board.
    fn is_prose(&self) -> bool {
        self.dots.is_empty() && has_word(&self.symbols)
    }

    fn fault(&self, fault: Error) -> Error {
        valid(&String::from_iter(&self.symbols))
            .err()
            .unwrap_or(fault)
            .at(format_args!("line {}", self.number))
    }

    fn unexpected(&self, found: &[char], expected: &str) -> Error {
        self.fault(Error::unexpected(String::from_iter(found).trim(), expected))
    }
}

fn has_word(symbols: &[char]) -> bool {
    symbols.windows(2).any(|pair| pair.iter().all(|symbol| symbol.is_alphabetic()))
}

/// Our own boards write a number or a value on each free line.
fn is_label(symbols: &[char]) -> bool {
    symbols.iter().any(char::is_ascii_digit)
        && symbols
            .iter()
            .all(|&symbol| symbol.is_ascii_digit() || is_dash(symbol) || " +[]()?".contains(symbol))
}

/// A row of dots starts with one, or with its number. `*** Title ***` and `* Title` are none.
fn dot_columns(symbols: &[char]) -> Option<Vec<usize>> {
    let first = symbols.iter().position(|&symbol| symbol != ' ' && !symbol.is_ascii_digit())?;
    let dot = Some(symbols[first]).filter(|symbol| ['+', '*'].contains(symbol))?;
    let first_cell = symbols[first + 1..].split(|&symbol| symbol == dot).next()?;
    let is_other = symbols.get(first + 1) == Some(&dot)
        || has_word(first_cell)
        || dot == '+' && first_cell.first().is_some_and(char::is_ascii_digit);
    (!is_other).then(|| (first..symbols.len()).filter(|&column| symbols[column] == dot).collect())
}

/// `None` if the text has no row of dots. A board may be shown more than once, as `napkin solve` does.
pub fn read_picture(text: &str) -> Option<Result<Position, Error>> {
    let rows: Vec<Row> = text.lines().zip(1..).map(|(text, number)| Row::new(text, number)).collect();
    let says = |player: &Player| text.contains(&format!("{player} to move"));
    let mover = [Player::A, Player::B].into_iter().find(says);
    let mut pictures = rows.split(Row::is_prose).filter(|rows| rows.iter().any(|row| !row.dots.is_empty()));
    Some(read_board(pictures.next()?, mover).and_then(|position| {
        for rows in pictures {
            if read_board(rows, mover)? != position {
                return Err(rows[0].fault(Error::new("found a second board, expected only one")));
            }
        }
        Ok(position)
    }))
}

fn read_board(rows: &[Row], mover: Option<Player>) -> Result<Position, Error> {
    let of_dots: Vec<usize> = (0..rows.len()).filter(|&index| !rows[index].dots.is_empty()).collect();
    let (top, bottom) = (of_dots[0], of_dots[of_dots.len() - 1]);
    let size = Size::checked(of_dots.len(), rows[top].dots.len()).map_err(|fault| rows[top].fault(fault))?;
    if let Some(stray) = rows[..top].iter().chain(&rows[bottom + 1..]).find(|row| row.symbols.contains(&'|'))
    {
        return Err(stray.unexpected(&stray.symbols, "a row of dots both above and below these lines"));
    }
    let mut sketch = Sketch { size, drawn: vec![false; size.lines()], owners: vec![None; size.boxes()] };
    for (row, &index) in of_dots.iter().enumerate() {
        sketch.read_dots(row, &rows[index])?;
    }
    for (row, pair) in of_dots.windows(2).enumerate() {
        // The row below gives the columns, since a paste often loses the indent of its first line.
        let (between, dots) = (&rows[pair[0] + 1..pair[1]], &rows[pair[1]].dots);
        between.iter().try_for_each(|text| sketch.read_sides(row, text, dots))?;
        between.iter().try_for_each(|text| sketch.read_owners(row, text, dots))?;
    }
    Ok(Position::without_history(size, mover, &sketch.drawn, sketch.owners))
}

/// What has been read of a board so far.
struct Sketch {
    size: Size,
    drawn: Vec<bool>,
    owners: Vec<Option<Player>>,
}

impl Sketch {
    fn read_dots(&mut self, row: usize, text: &Row) -> Result<(), Error> {
        let columns = self.size.columns;
        if text.dots.len() != columns {
            let found = counted(text.dots.len() as u64, "dot");
            return Err(
                text.fault(Error::new(format!("found {found}, expected {columns} as in the first row")))
            );
        }
        for (column, pair) in text.dots.windows(2).enumerate() {
            let cell = &text.symbols[pair[0] + 1..pair[1]];
            let is_stroke = |symbol: &char| *symbol == '=' || is_dash(*symbol);
            if cell.iter().all(|symbol| *symbol == ' ' || is_stroke(symbol)) {
                self.drawn[self.size.horizontal(row, column)] = cell.iter().any(is_stroke);
            } else if !is_label(cell) {
                return Err(text.unexpected(cell, "- or a space between two dots"));
            }
        }
        let rest = &text.symbols[text.dots[columns - 1] + 1..];
        match rest.iter().all(|&symbol| symbol == ' ') {
            true => Ok(()),
            false => Err(text.unexpected(rest, "nothing after the last dot")),
        }
    }

    fn read_sides(&mut self, row: usize, text: &Row, dots: &[usize]) -> Result<(), Error> {
        let is_side = |symbol: &char| "|#".contains(*symbol);
        for at in (0..text.symbols.len()).filter(|&at| is_side(&text.symbols[at])) {
            let column = dots.binary_search(&at).map_err(|_| {
                text.fault(Error::new(format!(
                    "found | in column {}, expected it in line with a dot",
                    at + 1
                )))
            })?;
            self.drawn[self.size.vertical(row, column)] = true;
        }
        let mut words = text
            .symbols
            .split(|symbol| *symbol == ' ' || is_side(symbol) || Player::from_char(*symbol).is_some());
        match words.find(|word| !word.is_empty() && !is_label(word)) {
            Some(word) => Err(text.unexpected(word, "|, A, B or a space")),
            None => Ok(()),
        }
    }

    fn read_owners(&mut self, row: usize, text: &Row, dots: &[usize]) -> Result<(), Error> {
        for (at, &symbol) in text.symbols.iter().enumerate() {
            let Some(owner) = Player::from_char(symbol) else { continue };
            let column = dots.binary_search(&at).err().filter(|next| (1..dots.len()).contains(next));
            let of_box = column.map(|next| row * (self.size.columns - 1) + next - 1).filter(|&of_box| {
                self.size.edges(of_box).iter().all(|&line| self.drawn[line])
                    && self.owners[of_box] != Some(owner.other())
            });
            let misplaced =
                || format!("found {owner} in column {}, expected it alone in a box with four lines", at + 1);
            self.owners[of_box.ok_or_else(|| text.fault(Error::new(misplaced())))?] = Some(owner);
        }
        Ok(())
    }
}
