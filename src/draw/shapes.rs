//! What the page marks on a board to explain it: chains, loops, boxes on offer and traps.

use serde::Serialize;

use super::drawing::{Cell, Drawn, cell_of_box, cell_of_square};
use crate::dots::{self, Line};
use crate::sos;

#[derive(Debug, Serialize)]
pub struct Shape {
    kind: &'static str,
    /// Its boxes or blanks.
    size: usize,
    /// The cells that it runs through, in order.
    path: Vec<Cell>,
}

pub trait Shaped: Drawn {
    fn shapes(&self) -> Vec<Shape>;
}

impl Shaped for dots::Position {
    fn shapes(&self) -> Vec<Shape> {
        let (offered, chains) = self.offer_and_paths();
        let offered = offered.into_iter().map(|of_box| Shape {
            kind: "offer",
            size: 1,
            path: vec![cell_of_box(self, of_box)],
        });
        let chains = chains.into_iter().map(|chain| {
            let mut path = vec![self.cell_of(Line(chain.lines[0]))];
            for (&of_box, &line) in chain.boxes.iter().zip(&chain.lines[1..]) {
                path.extend([cell_of_box(self, of_box), self.cell_of(Line(line))]);
            }
            let kind = if path.first() == path.last() { "loop" } else { "chain" };
            Shape { kind, size: chain.boxes.len(), path }
        });
        offered.chain(chains).collect()
    }
}

impl Shaped for sos::Position {
    fn shapes(&self) -> Vec<Shape> {
        let shape = |blanks: [usize; 2]| Shape {
            kind: "trap",
            size: 2,
            path: blanks.map(|square| cell_of_square(self, square)).to_vec(),
        };
        self.traps().into_iter().map(shape).collect()
    }
}
