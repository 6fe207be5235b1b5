//! Which lines border which boxes, worked out once.

use std::array::from_fn;

use crate::Error;
use crate::bits::{Bits, MAX_CELLS};
use crate::text::grouped;

/// Stands for the missing box beyond a line on the border.
pub const OUTSIDE: u16 = u16::MAX;

/// Four times a box's number, plus one of its sides.
pub type Side = u16;

/// Stands for a side of the missing box.
pub const OUTER_SIDE: Side = Side::MAX;

#[inline]
pub fn box_at(side: Side) -> usize {
    usize::from(side / 4)
}

/// A board's size in dots, and the numbering of its lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    pub fn checked(rows: usize, columns: usize) -> Result<Self, Error> {
        let (size, side) = (Self { rows, columns }, 1..=MAX_CELLS + 1);
        if side.contains(&rows) && side.contains(&columns) && size.lines() <= MAX_CELLS {
            return Ok(size);
        }
        let limit = grouped(MAX_CELLS as u64);
        Err(Error::new(format!(
            "found {rows}x{columns} dots, expected at least 1x1 and at most {limit} lines"
        )))
    }

    pub fn lines(self) -> usize {
        self.rows * (self.columns - 1) + self.columns * (self.rows - 1)
    }

    pub fn boxes(self) -> usize {
        (self.rows - 1) * (self.columns - 1)
    }

    /// The line to the right of a dot, counted from 0.
    pub fn horizontal(self, row: usize, column: usize) -> usize {
        row * (self.columns - 1) + column
    }

    /// The line below a dot, counted from 0.
    pub fn vertical(self, row: usize, column: usize) -> usize {
        self.rows * (self.columns - 1) + column * (self.rows - 1) + row
    }

    /// The row and column of a line's two dots, the upper or left one first.
    pub fn ends(self, line: usize) -> [(usize, usize); 2] {
        match line.checked_sub(self.vertical(0, 0)) {
            None => [0, 1].map(|step| (line / (self.columns - 1), line % (self.columns - 1) + step)),
            Some(rest) => [0, 1].map(|step| (rest % (self.rows - 1) + step, rest / (self.rows - 1))),
        }
    }

    /// A box's top, bottom, left and right lines.
    pub fn edges(self, of_box: usize) -> [usize; 4] {
        let (row, column) = (of_box / (self.columns - 1), of_box % (self.columns - 1));
        [
            self.horizontal(row, column),
            self.horizontal(row + 1, column),
            self.vertical(row, column),
            self.vertical(row, column + 1),
        ]
    }
}

#[derive(Debug)]
pub struct Geometry<B> {
    pub size: Size,
    /// Each box's top, bottom, left and right lines.
    pub edges: Vec<[u16; 4]>,
    /// The boxes on either side of each line. [`OUTSIDE`] comes last.
    pub boxes_beside: Vec<[u16; 2]>,
    /// For each line and each box beside it, the box's other three lines.
    ///
    /// The outside has the line itself. That is free when a move is scored, so the outside is never
    /// closed, and scoring needs no branches.
    pub other_edges: Vec<[B; 2]>,
    /// For each side of each box, the side that shares its line.
    pub facing: Vec<[Side; 4]>,
}

impl<B: Bits> Geometry<B> {
    pub fn new(size: Size) -> Self {
        let edges: Vec<[u16; 4]> =
            (0..size.boxes()).map(|of_box| size.edges(of_box).map(|line| line as u16)).collect();
        let mut boxes_beside = vec![[OUTSIDE; 2]; size.lines()];
        let mut other_edges: Vec<[B; 2]> = (0..size.lines()).map(|line| [B::of([line]); 2]).collect();
        for of_box in 0..size.boxes() {
            for line in size.edges(of_box) {
                let side = usize::from(boxes_beside[line][0] != OUTSIDE);
                boxes_beside[line][side] = of_box as u16;
                other_edges[line][side] ^= B::of(size.edges(of_box));
            }
        }
        let facing_side = |of_box: u16, side: usize| {
            let [one, other] = boxes_beside[usize::from(edges[usize::from(of_box)][side])];
            match one ^ other ^ of_box {
                OUTSIDE => OUTER_SIDE,
                // Top faces bottom, and left faces right.
                beyond => 4 * beyond + (side as Side ^ 1),
            }
        };
        let facing =
            (0..size.boxes() as u16).map(|of_box| from_fn(|side| facing_side(of_box, side))).collect();
        Self { size, edges, boxes_beside, other_edges, facing }
    }
}
