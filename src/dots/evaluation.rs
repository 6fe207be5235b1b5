//! Estimates for Dots and Boxes. `docs/evaluating-dots.md` explains them.
//!
//! The boxes on offer are taken first. What remains is an endgame with an exact value, or a fight for
//! control, whose counts are weighted and whose shapes a small network judges.

pub mod clusters;
pub mod control;
mod explanation;
pub mod features;
mod flood;
pub mod network;
pub mod shapes;
pub mod terms;
mod weights;

use super::board::Board;
use super::geometry::Geometry;
use super::structure::Chains;
use crate::bits::Bits;
use crate::search::evaluator::{Evaluator, Term};
use crate::search::rules::MoveId;
use features::Features;

pub struct ChainEvaluator<'a, B>(pub &'a Geometry<B>);

impl<B: Bits> Evaluator for ChainEvaluator<'_, B> {
    type Board = Board<B>;

    fn evaluate(&self, board: &Board<B>) -> i32 {
        Features::of(self.0, board).estimate()
    }

    fn explain(&self, board: &Board<B>) -> Vec<Term> {
        explanation::terms(&Features::of(self.0, board))
    }

    /// Captures, then safe lines, then sacrifices.
    #[inline]
    fn rank(&self, board: &Board<B>, mv: MoveId) -> i32 {
        let merit = |&beside: &u16| [0, 4, -1, 0, 0][Chains::of(self.0, board).degree(beside) as usize];
        self.0.boxes_beside[usize::from(mv)].iter().map(merit).sum()
    }
}
