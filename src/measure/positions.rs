//! The seeded games that the tables take their positions from.

use crate::Game;
use crate::Monitor;
use crate::arena::Halt;
use crate::play::positions::seeded_play;

pub const METHOD: &str = "Positions come from seeded games between two players that score when they can and \
    otherwise give nothing away, one position from each game, and every strategy gets the same ones. \
    The same count of moves left is easier on a larger board, where more of the game is settled.";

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
