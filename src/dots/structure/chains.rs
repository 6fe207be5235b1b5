//! Walking along the chains of a board.

use std::any::Any;

use crate::bits::Bits;
use crate::dots::board::Board;
use crate::dots::geometry::{Geometry, OUTSIDE};
use crate::search::rules::MoveId;

/// A chain or a loop.
#[derive(Clone, Copy, Debug)]
pub struct Chain {
    pub boxes: u16,
    /// The one line by which it is opened. For a chain of two that is the middle one, so that the
    /// taker cannot decline.
    pub opener: MoveId,
    /// `None` for a loop.
    pub ends: Option<[ChainEnd; 2]>,
}

#[derive(Clone, Copy, Debug)]
pub struct ChainEnd {
    pub line: MoveId,
    /// The box past that line, or [`OUTSIDE`].
    pub beyond: u16,
}

impl Chain {
    /// Whether it has boxes and touches no junction.
    pub fn is_independent(&self) -> bool {
        self.boxes > 0 && self.ends.is_none_or(|ends| ends.iter().all(|end| end.beyond == OUTSIDE))
    }
}

/// A board, seen as boxes joined by free lines.
#[derive(Clone, Copy)]
pub struct Chains<'a, B> {
    pub geometry: &'a Geometry<B>,
    pub board: &'a Board<B>,
}

impl<'a, B: Bits> Chains<'a, B> {
    #[inline]
    pub fn of(geometry: &'a Geometry<B>, board: &'a Board<B>) -> Self {
        Self { geometry, board }
    }

    /// The same board, if its lines fit in one word. The network knows no others.
    pub fn in_one_word(self) -> Option<Chains<'a, u64>> {
        Some(Chains::of(<dyn Any>::downcast_ref(self.geometry)?, <dyn Any>::downcast_ref(self.board)?))
    }

    /// How many free lines a box has; 0 for the outside.
    #[inline]
    pub fn degree(self, of_box: u16) -> u32 {
        if of_box == OUTSIDE { 0 } else { self.geometry.free_edges(self.board, of_box.into()) }
    }

    #[inline]
    pub fn boxes(self) -> impl Iterator<Item = u16> + use<B> {
        0..self.geometry.edges.len() as u16
    }

    /// The boxes with three or four free lines.
    #[inline]
    pub fn junctions(self) -> impl Iterator<Item = u16> {
        self.boxes().filter(move |&of_box| self.degree(of_box) > 2)
    }

    #[inline]
    pub fn free_lines(self, of_box: u16) -> impl Iterator<Item = MoveId> {
        let lines = self.geometry.edges[usize::from(of_box)];
        lines.into_iter().filter(move |&line| self.board.free.contains(line.into()))
    }

    /// Leaves a box by a free line other than `entry`.
    #[inline]
    pub fn step(self, of_box: u16, entry: Option<MoveId>) -> ChainEnd {
        let lines = self.geometry.edges[usize::from(of_box)];
        let line = self.free_lines(of_box).find(|&line| Some(line) != entry).unwrap_or(lines[0]);
        let [one, other] = self.geometry.boxes_beside[usize::from(line)];
        ChainEnd { line, beyond: one ^ other ^ of_box }
    }

    /// Every chain and loop of a quiet board, in the order of their lowest lines.
    #[inline]
    pub fn all(self) -> impl Iterator<Item = Chain> {
        let mut unseen = self.board.free;
        std::iter::from_fn(move || {
            let line = unseen.first()?;
            unseen.remove(line);
            Some(self.through(line as MoveId, &mut unseen))
        })
    }

    /// Follows the chain of a line both ways, and removes its other lines from `unseen`.
    #[inline]
    fn through(self, first: MoveId, unseen: &mut B) -> Chain {
        let mut ends =
            self.geometry.boxes_beside[usize::from(first)].map(|beyond| ChainEnd { line: first, beyond });
        let (mut boxes, mut opener) = (0, first);
        for end in &mut ends {
            let boxes_before = boxes;
            while self.degree(end.beyond) == 2 {
                if boxes == boxes_before + 1 {
                    opener = end.line;
                }
                *end = self.step(end.beyond, Some(end.line));
                unseen.remove(end.line.into());
                boxes += 1;
                if end.line == first {
                    return Chain { boxes, opener, ends: None };
                }
            }
        }
        Chain { boxes, opener, ends: Some(ends) }
    }
}
