//! Positions from seeded, plausible play.

use crate::Game;
use crate::Monitor;
use crate::arena::{Halt, StableRng, safe_greedy};

pub const METHOD: &str = "Positions come from seeded games between two players that score when they can and \
    otherwise give nothing away, one position from each game, and every strategy gets the same ones. \
    The same count of moves left is easier on a larger board, where more of the game is settled.";

/// Plays a seed's game of this number on `position`, a move for each item.
fn seeded_play<G: Game>(position: &mut G, seed: u64, number: u64) -> impl Iterator<Item = G::Move> {
    let mut rng = StableRng::new(seed, number);
    std::iter::from_fn(move || safe_greedy(position, &mut rng).filter(|&mv| position.play(mv).is_ok()))
}

/// A seed's game of this number, when it had `left` moves left.
pub fn seeded_position<G: Game>(start: &G, seed: u64, number: u64, left: usize) -> G {
    let mut position = start.clone();
    seeded_play(&mut position, seed, number).take(start.moves_left().saturating_sub(left)).for_each(drop);
    position
}

/// Whole games from one start. More games only add to those of a seed.
pub struct SeededGames<'a, G: Game> {
    start: &'a G,
    games: Vec<Vec<G::Move>>,
}

impl<'a, G: Game> SeededGames<'a, G> {
    pub fn play(start: &'a G, count: usize, seed: u64, monitor: &Monitor) -> Result<Self, Halt> {
        let game = |number: usize| {
            if monitor.is_cancelled() {
                Err(Halt::Interrupted)
            } else {
                Ok(seeded_play(&mut start.clone(), seed, number as u64).collect())
            }
        };
        Ok(Self { start, games: (0..count).map(game).collect::<Result<_, _>>()? })
    }

    /// Each game when it had this many moves left.
    pub fn with_moves_left(&self, left: usize) -> Result<Vec<G>, Halt> {
        let position = |moves: &Vec<G::Move>| {
            let mut position = self.start.clone();
            moves[..moves.len() - left].iter().try_for_each(|&mv| position.play(mv).map(drop))?;
            Ok(position)
        };
        self.games.iter().map(position).collect()
    }
}
