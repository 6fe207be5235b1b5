//! Written by the tool `fit_dots`.

use super::terms::{PHASES, PerTerm};

/// The weight of each term in each phase, in 256ths of a point.
#[rustfmt::skip]
pub const WEIGHTS: [PerTerm; PHASES.len()] = [
    // the mover wins control, no safe line
    [-476,  247,   39,  398,  112,  471,   -4,    0, -262, -439,   -8,  150,   47,  217],
    // the mover wins control, 1 or 2 safe lines
    [ 596,  236,  -11,  298,   88,  191,  -68, -171, -207, -266,  -35, -108, -386, -116],
    // the mover wins control, 3 or more safe lines
    [ 489,  217,  -85,  303,  172,  209,   16,  -84, -166, -264,  -20, -148, -443, -159],
    // the opponent wins control, no safe line
    [-258, -241,   22, -541, -219,  224,  158,    0,  472,  541,   38,  126,    0,    0],
    // the opponent wins control, 1 or 2 safe lines
    [ -25, -233,   51, -518, -301,  118,  166,  153,  335,  434,   40,  313,    0,    0],
    // the opponent wins control, 3 or more safe lines
    [-106, -207,  157, -305, -287,  -98,   68,   95,  188,  322,   70,  121,    0,    0],
    // control undecided, 6 spare lines
    [ -11,  150,    1,  346,  255,  360,  -82,  -81, -157, -266,  -53, -198, -180, -135],
    // control undecided, 7 or 8 spare lines
    [ 163,  115,  129,  265,  170,  151,  116,  -74, -147, -205,  -28, -102,  -63,   28],
];
