//! A position inside the search.

use crate::bits::{Bits, Set};

/// The result of a move that another move's result covers. Below any value, with room to add points.
pub const COVERED: i32 = i32::MIN / 2;

/// The legal moves, and the live triples.
///
/// A state is *quiet* when no move scores. There a move is a *gift* if it lets the opponent score,
/// and *safe* if not.
#[derive(Clone, Copy, Debug)]
pub struct State<const M: usize, const T: usize> {
    pub moves: Set<M>,
    /// The live triples that lack one letter, two and three.
    pub ripe: Set<T>,
    pub links: Set<T>,
    pub open: Set<T>,
}

impl<const M: usize, const T: usize> State<M, T> {
    #[inline(always)]
    pub fn is_quiet(&self) -> bool {
        self.ripe.is_empty()
    }

    /// The live triples that no single move completes.
    #[inline(always)]
    pub fn distant(&self) -> Set<T> {
        self.links | self.open
    }
}
