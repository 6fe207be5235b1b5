//! What is proven about a root and its moves. Unlike a table, it does not depend on any keys.

use super::exact::Bounds;
use super::rules::MoveId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Results {
    pub bounds: Bounds,
    /// A move, and the value that it is proven to reach.
    pub best: Option<(MoveId, i32)>,
    /// Every move, lowest first, or none until their values are asked for.
    pub moves: Vec<(MoveId, Bounds)>,
}

impl Results {
    pub const NONE: Self = Self { bounds: Bounds::UNKNOWN, best: None, moves: Vec::new() };
}
