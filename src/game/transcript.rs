//! A game as it was played.

use super::Played;
use super::notation::{Notated, Notation, split_moves};
use crate::Error;
use crate::error::quoted;

/// A starting position and the legal moves made from it.
#[derive(Clone, Debug)]
pub struct Transcript<G: Notated> {
    /// One more than there are moves.
    positions: Vec<G>,
    history: Vec<Played<G::Move>>,
    points: Vec<u32>,
}

impl<G: Notated> Transcript<G> {
    pub fn new(start: G) -> Self {
        Self { positions: vec![start], history: Vec::new(), points: Vec::new() }
    }

    /// The start, and the position after each move.
    pub fn positions(&self) -> &[G] {
        &self.positions
    }

    pub fn start(&self) -> &G {
        &self.positions[0]
    }

    pub fn end(&self) -> &G {
        &self.positions[self.history.len()]
    }

    pub fn history(&self) -> &[Played<G::Move>] {
        &self.history
    }

    /// What each move scored.
    pub fn points(&self) -> &[u32] {
        &self.points
    }

    /// The side to move after `moves` moves. In SOS, side 0 is whoever moves at the start.
    pub fn side_after(&self, moves: usize) -> usize {
        match moves.checked_sub(1) {
            None => self.start().side_to_move().unwrap_or(0),
            Some(last) => self.history[last].side ^ usize::from(self.points[last] == 0),
        }
    }

    /// The scores of sides 0 and 1 after `moves` moves.
    pub fn scores_after(&self, moves: usize) -> [u64; 2] {
        let (mover, opponent) = self.positions[moves].scores();
        if self.side_after(moves) == 0 { [mover, opponent] } else { [opponent, mover] }
    }

    pub fn play(&mut self, mv: G::Move) -> Result<(), Error> {
        let (mut after, side) = (self.end().clone(), self.side_after(self.history.len()));
        self.points.push(after.play(mv)?);
        self.positions.push(after);
        self.history.push(Played { mv, side });
        Ok(())
    }

    /// Stops at the first bad move, and names it.
    pub fn play_list(&mut self, list: &str, notation: Notation) -> Result<(), Error> {
        split_moves::<G>(list).iter().zip(1..).try_for_each(|(text, number)| {
            let played = self.end().read_move(text, notation).and_then(|mv| self.play(mv));
            played.map_err(|fault| fault.at(format_args!("move {number}, {}", quoted(text))))
        })
    }

    /// The moves, with lines named by their dots, which read the same under every notation.
    pub fn move_names(&self) -> Vec<String> {
        self.history.iter().map(|played| self.start().write_move(played.mv, Notation::Dots)).collect()
    }

    /// The whole game, for a command line or a file.
    pub fn as_arguments(&self) -> String {
        format!("{} --moves \"{}\"", self.start().as_argument(), self.move_names().join(" "))
    }
}
