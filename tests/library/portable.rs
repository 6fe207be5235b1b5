//! The vector code of either solver, against its portable code.

use std::io::Write;

use napkin::{Game, Limits, Solver, unstable};

pub fn assert_same_solutions<G: Game>(solver: fn() -> Solver, positions: impl Iterator<Item = G>) {
    if !unstable::has_avx2() {
        // The harness would hide the message of `eprintln!`.
        let message = b"SKIPPED: no AVX2, so its nodes are not compared with those of portable code\n";
        return std::io::stderr().write_all(message).unwrap();
    }
    let (mut native, mut portable) = (solver(), unstable::portable(solver()));
    for position in positions {
        let limits = Limits::none().nodes(50_000);
        assert_eq!(native.solve(&position, &limits), portable.solve(&position, &limits), "{position}");
    }
}
