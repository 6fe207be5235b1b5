//! The fitted numbers of the solver. They affect its speed and when a player tries it, never a value.
//!
//! The tool `tune_order` rewrites the order weights, `fit_effort` the effort, and `fit_progress` the forecast.

use crate::search::tunable::tunable;

tunable! {
    /// For a safe move when a draw will do and the blanks are odd, in the order of `safe_rank`'s counts.
    HOLD_ODD = [-53, -4, -7, -1, -5, -14, 4, -27, 4, -46, -38, -3, 10, 6, -27, -1, 22, 27];
    /// The same when they are even.
    HOLD_EVEN = [-32, -8, -23, -27, -2, 26, -24, -58, 19, -7, -47, -5, 29, 37, 22, 9, 42, 47];
    /// When the mover must win and the blanks are odd.
    WIN_ODD = [-36, 9, -32, -16, -8, -10, -39, 0, 24, 5, 5, 22, -27, 19, -21, 5, -14, 26];
    /// The same when they are even.
    WIN_EVEN = [-28, 28, -2, -2, -9, -26, -9, 18, -7, -32, 18, 18, -18, 26, 19, 14, 9, 12];
    /// At a large node, the cost of each place down the static order, of each safe reply that the table
    /// has yet to refute, and of each gift in reply.
    LOOKAHEAD = [16, 20, 12];
    /// For a gift: the links that it ripens, and the links and open triples that it spoils.
    GIFT = [-20, -9, -4];
    /// For a take: the ripe triples, links and open triples that it helps, then the first two that it spoils.
    TAKE = [5, -14, -1, -2, 1];
}

/// How often the nodes of a solve double: to start with, and for each blank, link and open triple.
pub const EFFORT: [f64; 4] = [-0.266, 0.57, -0.003, 0.315];

/// The weights of the forecast of a running solve. `search/driver/forecast.rs` says what they apply to.
pub const PROGRESS: [f64; 5] = [0.54, 0.42, -2.89, -3.27, 0.68];
