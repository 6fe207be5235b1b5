//! Written by the tool `fit_dots`.

use super::terms::{PHASES, PerTerm};

/// The weight of each term in each phase, in 256ths of a point.
#[rustfmt::skip]
pub const WEIGHTS: [PerTerm; PHASES.len()] = [
    // the mover wins control, no safe line
    [-294,  238,   -2,  403,  329,  546, -121,    0, -290, -502,  -26,  134,   36,  237],
    // the mover wins control, 1 or 2 safe lines
    [ 660,  228,  -33,  229,  163,  232,  -94, -207, -195, -259,  -49,  -46, -315,  -50],
    // the mover wins control, 3 or more safe lines
    [ 588,  205,  -81,  210,  214,  195,  -49,  -53, -135, -230,  -63,  -91, -455, -156],
    // the opponent wins control, no safe line
    [-371, -239,    6, -592, -353,  -18,  177,    0,  482,  642,   49,  209,    0,    0],
    // the opponent wins control, 1 or 2 safe lines
    [-172, -223,   64, -432, -460, -207,  281,   98,  275,  375,  104,  250,    0,    0],
    // the opponent wins control, 3 or more safe lines
    [-418, -191,  147, -280, -335, -193,   61,   69,  177,  322,  132,  170,    0,    0],
    // control undecided, 6 spare lines
    [-536,   83,  126,  126,  -21,   64,  492,  -42,  -73, -131,  -36,  134, -421,  213],
    // control undecided, 7 or 8 spare lines
    [-853,   82,   45,  192,   73,  100,  -35,   28,  -82, -147,   71, -237,  158,  349],
];
