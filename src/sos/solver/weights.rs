//! The fitted numbers of the solver. They affect its speed and when a player tries it, never a value.
//!
//! The tool `tune_order` rewrites the order weights, and `fit_effort` the effort.

use crate::search::tunable::tunable;

tunable! {
    /// For a safe move when a draw will do, in the order of `safe_rank`'s counts.
    SAFE_TO_HOLD = [-16, -3, -33, -4, -2, -8, -50, -5, -2, 40, -12, 4, 24];
    /// The same when the mover must win.
    SAFE_TO_WIN = [-8, 4, -4, 2, -2, -8, 0, 2, -2, 40, 0, 6, 0];
    /// For a gift: the links that it ripens, and the links and open triples that it spoils.
    GIFT = [-12, -4, -1];
    /// For a take: the ripe triples, links and open triples that it helps, then the first two that it spoils.
    TAKE = [4, 3, 3, -4, 5];
}

/// How often the nodes of a solve double: to start with, and for each blank, link and open triple.
pub const EFFORT: [f64; 4] = [0.8, 0.39, 0.09, 0.37];
