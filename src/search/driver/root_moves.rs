//! The moves of a position, and what is known of each. Unlike a table, this does not depend on any keys.

use std::cmp::Reverse;

use crate::search::evaluator::Evaluator;
use crate::search::exact::Bounds;
use crate::search::root::Root;
use crate::search::rules::{MoveId, Rules, shuffle};

#[derive(Clone, Copy, Debug)]
pub struct RootMove {
    pub mv: MoveId,
    /// On the move's value.
    pub bounds: Bounds,
    /// In units of `POINT`.
    pub estimate: Option<i32>,
}

#[derive(Clone, Debug)]
pub struct RootMoves {
    /// On the position's value. The move that reaches the lower bound may not be known yet.
    pub bounds: Bounds,
    /// From the most promising to the least.
    pub list: Vec<RootMove>,
}

impl RootMoves {
    /// Every legal move, in the order of the evaluator's ranks.
    pub fn of<R: Root>(root: &R, board: &R::Board, seed: Option<u64>) -> Self {
        let (reach, evaluator) = (root.rules().reach(board), root.evaluator());
        let ranked = root.rules().moves(board).map(|mv| (-evaluator.rank(board, mv), mv));
        Self::in_order(ranked.collect(), Bounds { lower: -reach, upper: reach }, seed)
    }

    fn in_order(mut ranked: Vec<(i32, MoveId)>, bounds: Bounds, seed: Option<u64>) -> Self {
        shuffle(&mut ranked, seed);
        let list = ranked.iter().map(|&(_, mv)| RootMove { mv, bounds, estimate: None }).collect();
        let mut moves = Self { bounds, list };
        moves.sort_by(&|place, _| ranked[place].0);
        moves
    }

    /// Sorts by a key of each move and its present place, which also settles ties.
    pub fn sort_by(&mut self, key: &dyn Fn(usize, &RootMove) -> i32) {
        let keys = self.list.iter().enumerate().map(|(place, known)| (key(place, known), place));
        let mut order = Vec::from_iter(keys);
        order.sort_unstable();
        self.list = order.into_iter().map(|(_, place)| self.list[place]).collect();
    }

    /// Moves these to the front, in their order.
    pub fn put_first(&mut self, first: &[MoveId]) {
        for &mv in first.iter().rev() {
            let place = self.place_of(mv);
            place.into_iter().for_each(|place| self.list[..=place].rotate_right(1));
        }
    }

    pub fn place_of(&self, mv: MoveId) -> Option<usize> {
        self.list.iter().position(|known| known.mv == mv)
    }

    /// Takes in what is proven of the position. No move is worth more than it.
    pub fn narrow(&mut self, bounds: Bounds) {
        self.bounds = self.bounds.within(bounds);
        for known in &mut self.list {
            known.bounds.upper = known.bounds.upper.min(bounds.upper);
        }
    }

    /// Takes in what is proven of one move.
    pub fn narrow_move(&mut self, place: usize, bounds: Bounds) {
        self.list[place].bounds = self.list[place].bounds.within(bounds);
        self.bounds = self.bounds.within(self.proven());
    }

    /// The bounds on the position's value that the moves themselves show.
    pub fn proven(&self) -> Bounds {
        let highest = |bound: fn(&RootMove) -> i32| self.list.iter().map(bound).max().unwrap_or(0);
        Bounds { lower: highest(|known| known.bounds.lower), upper: highest(|known| known.bounds.upper) }
    }

    /// The move to play: a proven win or draw, else the first that may still win, or draw, or lose least.
    pub fn leader(&self, draw: i32) -> Option<&RootMove> {
        self.list.iter().min_by_key(|known| {
            let Bounds { lower, upper } = known.bounds;
            let is_proof = lower >= draw || self.bounds.upper < draw;
            Reverse((is_proof.then_some(lower), upper.min(draw + 1), lower))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{Bounds, RootMoves};

    /// The place of the move to play, where 0 draws and no value is beyond 9.
    fn leader(bounds: &[(i32, i32)]) -> u16 {
        let ranked = (0..bounds.len() as u16).map(|mv| (0, mv)).collect();
        let mut moves = RootMoves::in_order(ranked, Bounds { lower: -9, upper: 9 }, None);
        for (place, &(lower, upper)) in bounds.iter().enumerate() {
            moves.narrow_move(place, Bounds { lower, upper });
        }
        moves.leader(0).unwrap().mv
    }

    #[test]
    fn the_first_move_that_is_not_refuted_leads() {
        assert_eq!(leader(&[(-9, 9), (-9, 9)]), 0);
        assert_eq!(leader(&[(-9, -1), (-9, 0), (-9, 3), (-9, 9)]), 2);
        assert_eq!(leader(&[(-9, -1), (-9, 0), (-9, 0)]), 1);
        assert_eq!(leader(&[(-1, -1), (-9, 9)]), 1);
    }

    #[test]
    fn a_proof_leads_over_a_hope() {
        assert_eq!(leader(&[(-9, 9), (1, 9), (3, 9)]), 2);
        assert_eq!(leader(&[(-9, 9), (0, 0)]), 1);
        assert_eq!(leader(&[(-9, -1), (-5, -3), (-3, -3)]), 2);
    }
}
