//! A position without its grid: the live triples, and their blanks.

use crate::bits::Bits;
use crate::sos::board::Board;
use crate::sos::geometry::Geometry;

/// The blank that stands for every blank in no live triple, and the one move on it.
pub const PASS: usize = 0;

/// What is left to play for on a board.
pub struct Remains {
    pub rows: usize,
    pub columns: usize,
    /// The square of each blank in a live triple, in reading order. Blank 0 is the pass and has none.
    pub squares: Vec<u16>,
    /// End, middle and end of each live triple as blanks, with `PASS` for a letter already written.
    pub triples: Vec<[u16; 3]>,
}

impl Remains {
    pub fn of<B: Bits>(geometry: &Geometry<B>, board: &Board<B>) -> Self {
        let mut triples = Vec::new();
        for (middles, direction) in geometry.live_middles(board).into_iter().zip(&geometry.directions) {
            triples.extend(
                middles.members().map(|middle| [middle - direction.step, middle, middle + direction.step]),
            );
        }
        triples.sort_unstable_by_key(along_lines);
        let used = B::of(triples.iter().flatten().copied()) & geometry.blanks(board);
        let squares: Vec<u16> = [0].into_iter().chain(used.members().map(|square| square as u16)).collect();
        let blank =
            |square: usize| squares[1..].binary_search(&(square as u16)).map_or(PASS, |at| at + 1) as u16;
        let triples = triples.into_iter().map(|triple| triple.map(blank)).collect();
        Self { rows: geometry.rows, columns: geometry.columns, squares, triples }
    }
}

/// An order in which the two triples of a trap are neighbours.
fn along_lines(&[first, middle, _]: &[usize; 3]) -> (usize, usize, usize) {
    (middle - first, middle % (middle - first), middle)
}
