//! A root's remains, compiled into tables.

use super::keys::Keys;
use super::lookup::{Coverage, Lookup};
use super::state::State;
use crate::bits::{Bits, Set};
use crate::sos::board::Board;
use crate::sos::moves::Letter;
use crate::sos::structure::{Moves, PASS, Remains};

/// The remains as tables over sets of moves (`M` words) and of triples (`T` words).
pub struct Layout<const M: usize, const T: usize> {
    pub keys: Keys<M, T>,
    /// The triples that share two blanks with the next one. Together they can become `S--S`, a trap.
    pub trap_starts: Set<T>,
    squares: Vec<u16>,
    /// For each move, the triples that need it.
    needing: Box<[[Set<T>; 64]; M]>,
    /// From triples to the moves that they needed at the root.
    pub moves_of: Lookup<T, Set<M>>,
    /// From triples to both moves of each of their blanks at the root.
    pub blanks_of: Lookup<T, Coverage<M>>,
    /// From blanks to the triples through them.
    pub triples_through: Lookup<M, Coverage<T>>,
}

impl<const M: usize, const T: usize> Layout<M, T> {
    pub fn holds(remains: &Remains) -> bool {
        remains.squares.len() <= Set::<M>::HALF && remains.triples.len() <= Set::<T>::CAPACITY
    }

    pub fn new(remains: Remains) -> Self {
        let half = Set::<M>::HALF;
        let needs = |triple: &[u16; 3]| -> Set<M> {
            let blanks = triple.iter().map(|&blank| usize::from(blank));
            Set::of(
                blanks
                    .zip([0, half, 0])
                    .filter(|&(blank, _)| blank != PASS)
                    .map(|(blank, letter)| blank + letter),
            )
        };
        let needs: Vec<Set<M>> = remains.triples.iter().map(needs).collect();
        let mut needing = vec![[Set::EMPTY; 64]; M];
        let by_move = needing.as_flattened_mut();
        for (triple, &moves) in needs.iter().enumerate() {
            moves.into_iter().for_each(|mv| by_move[mv].insert(triple));
        }
        let through = |blank: usize| Coverage::of(by_move[blank] | by_move[blank + half]);
        let overlaps = |&at: &usize| (needs[at - 1].rivals() & needs[at]).count() == 2;
        Self {
            trap_starts: Set::of((1..needs.len()).filter(overlaps).map(|at| at - 1)),
            keys: Keys::new(&remains),
            triples_through: Lookup::new((0..remains.squares.len()).map(through)),
            blanks_of: Lookup::new(needs.iter().map(|moves| Coverage::of(moves.either_letter()))),
            moves_of: Lookup::new(needs),
            needing: needing.try_into().expect("the vector has M rows"),
            squares: remains.squares,
        }
    }

    /// The triples that a move brings closer to SOS.
    #[inline(always)]
    pub fn helped_by(&self, mv: usize) -> Set<T> {
        self.needing[mv / 64 % M][mv % 64]
    }

    /// The triples that a move spoils.
    #[inline(always)]
    pub fn spoilt_by(&self, mv: usize) -> Set<T> {
        self.helped_by(Set::<M>::rival(mv))
    }

    /// The state of a board that follows from the root and has `blanks` blank squares.
    pub fn state_of<B: Bits>(&self, board: &Board<B>, blanks: u32) -> State<M, T> {
        let (mut unwritten, mut spoilt) = (Set::<M>::EMPTY, Set::EMPTY);
        for (blank, &square) in self.squares.iter().enumerate().skip(1) {
            match board.letter(square.into()) {
                None => unwritten.insert(blank),
                Some(letter) => spoilt |= self.spoilt_by(blank + letter as usize * Set::<M>::HALF),
            }
        }
        let mut lacking = [Set::EMPTY; 4];
        let Coverage { once, .. } = self.triples_through.merged(unwritten);
        for triple in once - spoilt {
            lacking[(self.blanks_of.row(triple).once & unwritten).count() as usize].insert(triple);
        }
        let mut moves = unwritten.either_letter();
        if (blanks - unwritten.count()) % 2 == 1 {
            moves.insert(PASS);
        }
        State { moves, ripe: lacking[1], links: lacking[2], open: lacking[3] }
    }

    /// Where a move other than the pass is on the grid.
    pub fn square_and_letter(&self, mv: usize) -> (usize, Letter) {
        let half = Set::<M>::HALF;
        (self.squares[mv % half].into(), if mv < half { Letter::S } else { Letter::O })
    }
}
