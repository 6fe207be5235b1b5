//! Written by the tool `fit_dots`.

use super::terms::{PHASES, PerTerm};

/// The weight of each term in each phase, in 256ths of a point.
#[rustfmt::skip]
pub const WEIGHTS: [PerTerm; PHASES.len()] = [
    // the mover wins control, no safe line
    [-437,  246,   21,  426,  212,  556,  -83,    0, -257, -482,  -14,   96,   49,  226],
    // the mover wins control, 1 or 2 safe lines
    [ 624,  232,  -29,  297,  118,  265,  -81, -207, -220, -286,  -33,  -63, -342,  -90],
    // the mover wins control, 3 or more safe lines
    [ 698,  201,  -91,  283,  114,  183,    1,  -72, -174, -284,  -33, -116, -484, -121],
    // the opponent wins control, no safe line
    [-355, -231,   18, -558, -296,   -8,  256,    0,  428,  579,   19,  209,    0,    0],
    // the opponent wins control, 1 or 2 safe lines
    [ -58, -224,   27, -440, -323, -130,  251,   60,  290,  399,   69,  239,    0,    0],
    // the opponent wins control, 3 or more safe lines
    [-413, -188,  131, -260, -213, -103,   75,   73,  176,  317,   98,  120,    0,    0],
    // control undecided, 6 spare lines
    [ 501,  136,   92,  314,  213,  370, -242,  -97, -169, -250,  -56, -184, -155, -197],
    // control undecided, 7 or 8 spare lines
    [ 274,  100,   63,  220,  121,   92,   96,  -69, -137, -177,   -7,  -54,   38,  115],
];
