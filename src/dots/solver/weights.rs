//! The fitted numbers of the solver. They affect its speed and when a player tries it, never a value.
//!
//! The tool `tune_order` rewrites the order weights, `fit_effort` the effort, and `fit_progress` the forecast.

use crate::search::tunable::tunable;

tunable! {
    /// For the chain that is opened: 0, 1, 2, 3 or more boxes, between junctions and then to the border.
    OPENED = [19, -11, -16, -64, -60, -13, -18, -22, -65, -70];
    /// For each chain of a junction that dissolves, in the same order.
    DISSOLVED = [5, 11, 5, -1, 7, 2, 10, 16, 1, 2];
    /// For the chain that then forms: 1, 2, 3, 4 or more boxes, with no, one and two ends on the border.
    /// The last is for a junction that stays.
    FORMED = [6, 4, 12, 13, 9, 3, 5, 21, 14, 9, -5, 19, 15, 9, 12, 4];
    /// For a junction in the middle of the root's, and what it loses for each box away from there.
    CENTRALITY = [10, 10];
    /// At a large node, the cost of each place down the static order, and of each safe reply and each
    /// sacrifice that the table has yet to refute.
    LOOKAHEAD = [5, 16, 14];
}

/// How often the nodes of a solve double: to start with, and for each chain at a junction.
pub const EFFORT: [f64; 2] = [0.0, 0.584962500721156];

/// The weights of the forecast of a running solve. `search/driver/forecast.rs` says what they apply to.
pub const PROGRESS: [f64; 5] = [0.35, 0.56, -2.2, -0.97, 0.31];
