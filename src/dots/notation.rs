//! Positions as text.

use std::fmt;
use std::str::FromStr;

use super::geometry::Size;
use super::moves::{Line, Player};
use super::position::Position;
use crate::Error;
use crate::text::{self, counted};

impl Position {
    /// The first four arguments of `dox`. A lone `-` may stand for an empty LINES or BOXES.
    pub(crate) fn from_fields(size: &str, player: &str, lines: &str, boxes: &str) -> Result<Self, Error> {
        let size = text::size(size)
            .and_then(|(rows, columns)| Size::checked(rows, columns))
            .map_err(|fault| fault.at("SIZE"))?;
        let mover = player.parse().ok().and_then(Player::from_char);
        let mover = mover.ok_or_else(|| Error::unexpected(player, "A or B").at("PLAYER"))?;
        let is_drawn = |symbol| match symbol {
            'X' | 'x' => Some(true),
            _ => (symbol == '.').then_some(false),
        };
        let drawn =
            symbols(lines, size.lines(), "line", "X or .", is_drawn).map_err(|fault| fault.at("LINES"))?;
        let owner = |symbol| if symbol == '.' { Some(None) } else { Player::from_char(symbol).map(Some) };
        let owners =
            symbols(boxes, size.boxes(), "box", "A, B or .", owner).map_err(|fault| fault.at("BOXES"))?;
        for (of_box, owner) in owners.iter().enumerate() {
            let free = size.edges(of_box).into_iter().find(|&line| !drawn[line]);
            let fault = match (owner, free) {
                (Some(owner), Some(line)) => {
                    format!("found {owner}, expected . because its line {line} is free")
                }
                (None, None) => "found ., expected A or B because its four lines are drawn".to_owned(),
                _ => continue,
            };
            return Err(Error::new(fault).at(format_args!("BOXES: box {of_box}")));
        }
        Ok(Self::assemble(size, mover, &drawn, owners))
    }

    /// SIZE, PLAYER, LINES and BOXES.
    pub(crate) fn fields(&self) -> [String; 4] {
        let size = self.size();
        let lines = (0..size.lines()).map(|line| if self.is_drawn(Line(line)) { 'X' } else { '.' });
        let boxes = (0..size.boxes()).map(|of_box| self.owner(of_box).map_or('.', Player::symbol));
        [
            format!("{}x{}", size.rows, size.columns),
            self.mover().to_string(),
            lines.collect(),
            boxes.collect(),
        ]
    }
}

/// Exactly `count` symbols, one for each `item`.
fn symbols<T>(
    text: &str,
    count: usize,
    item: &str,
    expected: &str,
    read: impl Fn(char) -> Option<T>,
) -> Result<Vec<T>, Error> {
    let text = if count == 0 && text == "-" { "" } else { text };
    let found = text.chars().count();
    if found != count {
        let (found, count) = (counted(found as u64, "character"), counted(count as u64, item));
        return Err(Error::new(format!("found {found}, expected one for each of the board's {count}")));
    }
    let one = |(index, symbol): (usize, char)| {
        read(symbol).ok_or_else(|| {
            Error::unexpected(&symbol.to_string(), expected).at(format_args!("{item} {index}"))
        })
    };
    text.chars().enumerate().map(one).collect()
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            [size] => text::size(size).and_then(|(rows, columns)| Self::new(rows, columns)),
            [size, player] => Self::from_fields(size, player, "", ""),
            [size, player, lines] => Self::from_fields(size, player, lines, ""),
            [size, player, lines, boxes] => Self::from_fields(size, player, lines, boxes),
            _ => Err(Error::unexpected(text.trim(), "a size such as 4x4, or SIZE PLAYER LINES BOXES")),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.fields().join(" ").trim_end())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "dots {self}")
    }
}
