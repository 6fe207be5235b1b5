//! Plausible play without a search: score if possible, and otherwise give nothing away.

use super::stable_rng::StableRng;
use crate::Game;

/// A random move among those that score, or else those that offer no point, or else all.
pub fn safe_greedy<G: Game>(position: &G, rng: &mut StableRng) -> Option<G::Move> {
    position.solvable().safe_greedy(&mut |moves| rng.shuffled(moves)).map(|mv| position.move_of(mv))
}

/// A random move that neither scores nor offers a point, if there is one.
pub fn quiet_move<G: Game>(position: &G, rng: &mut StableRng) -> Option<G::Move> {
    rng.shuffled(position.moves()).into_iter().find(|&mv| {
        let mut after = position.clone();
        after.play(mv) == Ok(0) && after.solvable().is_quiet()
    })
}
