//! The lines still to draw, and the rules.

use super::geometry::Geometry;
use crate::bits::Bits;
use crate::search::rules::{MoveId, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board<B> {
    pub free: B,
}

impl<B: Bits> Geometry<B> {
    /// The boxes that a free line would close.
    #[inline]
    pub fn points(&self, board: &Board<B>, line: usize) -> i32 {
        let closes = |others: &B| i32::from((board.free & *others).is_empty());
        self.other_edges[line].iter().map(closes).sum()
    }

    #[inline]
    pub fn free_edges(&self, board: &Board<B>, of_box: usize) -> u32 {
        self.edges[of_box].iter().map(|&line| u32::from(board.free.contains(line.into()))).sum()
    }
}

impl<B: Bits> Rules for Geometry<B> {
    type Board = Board<B>;

    #[inline]
    fn moves(&self, board: &Board<B>) -> impl Iterator<Item = MoveId> {
        board.free.members().map(|line| line as MoveId)
    }

    #[inline]
    fn moves_left(&self, board: &Board<B>) -> u32 {
        board.free.count()
    }

    fn reach(&self, board: &Board<B>) -> i32 {
        (0..self.size.boxes()).filter(|&of_box| self.free_edges(board, of_box) > 0).count() as i32
    }

    #[inline]
    fn play(&self, board: &Board<B>, mv: MoveId) -> (Board<B>, i32) {
        let mut after = *board;
        after.free.remove(mv.into());
        (after, self.points(board, mv.into()))
    }
}
