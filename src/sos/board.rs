//! The letters on a grid, and the rules.

use super::census;
use super::geometry::Geometry;
use super::moves::Letter;
use crate::bits::Bits;
use crate::search::rules::{MoveId, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board<B> {
    pub s: B,
    pub o: B,
}

impl<B: Bits> Board<B> {
    pub const EMPTY: Self = Self { s: B::EMPTY, o: B::EMPTY };

    pub fn letter(&self, square: usize) -> Option<Letter> {
        if self.s.contains(square) { Some(Letter::S) } else { self.o.contains(square).then_some(Letter::O) }
    }

    #[inline]
    pub fn write(&mut self, square: usize, letter: Letter) {
        match letter {
            Letter::S => self.s.insert(square),
            Letter::O => self.o.insert(square),
        }
    }
}

#[inline]
pub fn move_id(square: usize, letter: Letter) -> MoveId {
    2 * square as MoveId + letter as MoveId
}

#[inline]
pub fn square_and_letter(mv: MoveId) -> (usize, Letter) {
    (usize::from(mv / 2), if mv & 1 == 0 { Letter::S } else { Letter::O })
}

impl<B: Bits> Geometry<B> {
    #[inline]
    pub fn blanks(&self, board: &Board<B>) -> B {
        self.squares & !(board.s | board.o)
    }

    /// The words that a letter would complete on a blank square.
    #[inline]
    pub fn points(&self, board: &Board<B>, square: usize, letter: Letter) -> i32 {
        let words = |pairs: &[[u16; 2]], first: &B| {
            let complete =
                |&[near, far]: &[u16; 2]| first.contains(near.into()) && board.s.contains(far.into());
            pairs.iter().map(|pair| i32::from(complete(pair))).sum()
        };
        match letter {
            Letter::S => words(&self.partners[square].as_end, &board.o),
            Letter::O => words(&self.partners[square].as_middle, &board.s),
        }
    }

    /// For each direction, the middles of the triples that are not yet SOS but can still become it.
    #[inline]
    pub fn live_middles(&self, board: &Board<B>) -> [B; 4] {
        self.directions.map(|direction| {
            let (step, s, o) = (direction.step, board.s, board.o);
            let spoilt = s | o << step | o >> step;
            let complete = o & s << step & s >> step;
            direction.middles & !(spoilt | complete)
        })
    }
}

impl<B: Bits> Rules for Geometry<B> {
    type Board = Board<B>;

    #[inline]
    fn moves(&self, board: &Board<B>) -> impl Iterator<Item = MoveId> {
        let mut blanks = self.blanks(board).members();
        let mut pending_o = None;
        std::iter::from_fn(move || {
            pending_o.take().or_else(|| {
                let square = blanks.next()?;
                pending_o = Some(move_id(square, Letter::O));
                Some(move_id(square, Letter::S))
            })
        })
    }

    #[inline]
    fn moves_left(&self, board: &Board<B>) -> u32 {
        self.blanks(board).count()
    }

    fn reach(&self, board: &Board<B>) -> i32 {
        self.live_middles(board).iter().map(B::count).sum::<u32>() as i32
    }

    #[inline]
    fn play(&self, board: &Board<B>, mv: MoveId) -> (Board<B>, i32) {
        census::record();
        let (square, letter) = square_and_letter(mv);
        let mut after = *board;
        after.write(square, letter);
        (after, self.points(board, square, letter))
    }
}
