//! The fitted numbers of the solver. They affect its speed and when a player tries it, never a value.
//!
//! The tool `tune_order` rewrites the order weights, `fit_work` the work, `fit_effort` the effort,
//! and `fit_progress` the forecast.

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

/// The logarithm of the work of an opening's proof, from what the player's network makes of it.
pub const WORK: [f32; 97] = [
    -0.027, 0.088, -0.01, 0.008, 0.02, 0.011, 0.013, 0.001, -0.026, 0.005, -0.027, -0.01, -0.005, -0.051,
    -0.027, 0.004, 0.01, 0.011, 0.006, -0.003, 0.009, -0.059, 0.011, -0.014, -0.024, -0.004, 0.007, 0.016,
    -0.004, -0.034, -0.063, -0.002, -0.006, -0.017, -0.013, -0.093, 0.013, -0.003, 0.004, 0.0, -0.003,
    -0.023, 0.005, 0.039, -0.027, 0.038, -0.003, 0.002, -0.04, 0.038, 0.025, -0.056, -0.017, 0.001, 0.026,
    0.018, 0.021, 0.027, -0.055, 0.0, 0.017, 0.009, 0.006, -0.014, -0.026, -0.04, 0.0, -0.032, -0.017,
    -0.021, 0.032, 0.04, -0.014, -0.001, 0.043, -0.084, -0.003, 0.033, -0.023, 0.009, -0.036, -0.032, -0.082,
    0.011, -0.012, 0.029, -0.022, -0.065, -0.008, -0.033, 0.033, 0.028, 0.015, 0.002, 0.022, -0.049, -0.084,
];

/// How often the nodes of a solve double: to start with, and for each chain at a junction.
pub const EFFORT: [f64; 2] = [0.0, 0.584962500721156];

/// The weights of the forecast of a running solve. `search/driver/forecast.rs` says what they apply to.
pub const PROGRESS: [f64; 5] = [0.45, 0.88, -1.53, 0.05, 0.28];
