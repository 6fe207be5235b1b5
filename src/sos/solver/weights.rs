//! The fitted numbers of the solver. They affect its speed and when a player tries it, never a value.
//!
//! The tool `tune_order` rewrites the order weights, and `fit_effort` the effort.

use crate::search::tunable::tunable;

tunable! {
    /// For a safe move when a draw will do and the blanks are odd, in the order of `safe_rank`'s counts.
    HOLD_ODD = [-61, -10, -1, 1, -4, -8, 1, -29, 1, -39, -40, -4, 8, 11, -32, -5, 15, 27];
    /// The same when they are even.
    HOLD_EVEN = [-33, -13, -26, -26, -5, 26, -19, -52, 18, -5, -41, -3, 28, 35, 23, 4, 41, 47];
    /// When the mover must win and the blanks are odd.
    WIN_ODD = [-32, 5, -33, -17, -8, -19, -38, 4, 29, 6, 6, 23, -30, 24, -30, 11, -11, 21];
    /// The same when they are even.
    WIN_EVEN = [-34, 22, 0, -5, -7, -29, -9, 13, -8, -31, 16, 20, -21, 26, 8, 13, 11, 10];
    /// At a large node, the cost of each place down the static order, of each safe reply that the table
    /// has yet to refute, and of each gift in reply.
    LOOKAHEAD = [14, 20, 6];
    /// For a gift: the links that it ripens, and the links and open triples that it spoils.
    GIFT = [-12, -4, -1];
    /// For a take: the ripe triples, links and open triples that it helps, then the first two that it spoils.
    TAKE = [4, 3, 3, -4, 5];
}

/// How often the nodes of a solve double: to start with, and for each blank, link and open triple.
pub const EFFORT: [f64; 4] = [0.8, 0.39, 0.09, 0.37];
