//! The fitted numbers of the solver. They affect its speed and when a player tries it, never a value.
//!
//! The tool `tune_order` rewrites the order weights, and `fit_effort` the effort.

use crate::search::tunable::tunable;

tunable! {
    /// For the chain that is opened: 0, 1, 2, 3 or more boxes, between junctions and then to the border.
    OPENED = [17, -14, -21, -57, -62, -10, -18, -18, -61, -70];
    /// For each chain of a junction that dissolves, in the same order.
    DISSOLVED = [5, 11, 6, 0, 5, 5, 10, 15, 5, 1];
    /// For the chain that then forms: 1, 2, 3, 4 or more boxes, with no, one and two ends on the border.
    /// The last is for a junction that stays.
    FORMED = [4, 2, 9, 14, 4, 5, 5, 20, 16, 13, -1, 22, 15, 10, 17, 8];
    /// For a junction in the middle of the root's, and what it loses for each box away from there.
    CENTRALITY = [6, 2];
    /// At a large node, the cost of each place down the static order, and of each safe reply and each
    /// sacrifice that the table has yet to refute.
    LOOKAHEAD = [4, 10, 5];
}

/// How often the nodes of a solve double: to start with, and for each chain at a junction.
pub const EFFORT: [f64; 2] = [0.0, 0.584962500721156];
