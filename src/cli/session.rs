//! A game between the computer and an opponent: its state, and the computer's turns.

pub mod dialogue;

use super::output::{Failure, Outcome, on_terminal};
use super::picture::{Pictured, Played, in_colour_of};
use crate::game::notation::Notation;
use crate::text::counted;
use crate::{Choice, Error, Roll};

/// Chooses a move, knowing whether it is the first after a six.
pub type Chooser<'a, G> = &'a mut dyn FnMut(&G, Roll) -> Option<Choice<<G as crate::Game>::Move>>;

/// All that an undo takes back.
#[derive(Clone)]
struct Snapshot<G> {
    position: G,
    /// Side 0 or side 1.
    mover: usize,
    /// By side.
    scores: [u64; 2],
    die: Option<fastrand::Rng>,
    /// `None` until the mover has rolled.
    roll: Option<Roll>,
    moves_made: usize,
}

pub struct Session<G: Pictured> {
    state: Snapshot<G>,
    history: Vec<Played<G::Move>>,
    /// The computer's side.
    computer: usize,
    opponent_name: &'static str,
    notation: Notation,
    /// The course asks for the board before every letter. A player wants it once for a whole turn.
    is_for_players: bool,
}

impl<G: Pictured> Session<G> {
    pub fn new(position: G, computer_starts: bool, die: Option<fastrand::Rng>) -> Self {
        let (mover, (first, second)) = (position.side_to_move().unwrap_or(0), position.scores());
        let scores = if mover == 0 { [first, second] } else { [second, first] };
        let state = Snapshot { position, mover, scores, die, roll: None, moves_made: 0 };
        let computer = if computer_starts { mover } else { 1 - mover };
        let (history, notation) = (Vec::new(), Notation::default());
        Self { state, history, computer, opponent_name: "Opponent", notation, is_for_players: false }
    }

    pub fn for_players(self, notation: Notation) -> Self {
        Self { notation, is_for_players: true, ..self }
    }

    /// The board, and the scores of the computer and of its opponent.
    pub fn standing(&self) -> (&G, (u64, u64)) {
        (&self.state.position, (self.state.scores[self.computer], self.state.scores[1 - self.computer]))
    }

    /// The board and the score.
    pub fn view(&self) -> String {
        let score = |side: usize, name: &str| {
            let letter = self.state.position.side_to_move().map_or("", |_| [" (A)", " (B)"][side]);
            in_colour_of(side, &format!("{name}{letter} {}", self.state.scores[side]))
        };
        let (computer, opponent) =
            (score(self.computer, "Computer"), score(1 - self.computer, self.opponent_name));
        let position = &self.state.position;
        let picture = position.picture_in(&self.history, on_terminal(), self.notation);
        let scored = position.scored_so_far().filter(|_| self.is_for_players).map(|line| line + "\n");
        format!("{picture}\n{}Score: {computer}, {opponent}\n", scored.unwrap_or_default())
    }

    /// Plays until the turn passes or the game ends, reporting the board and each move.
    pub fn computer_turn(
        &mut self,
        choose: Chooser<'_, G>,
        report: &mut dyn FnMut(String) -> Outcome,
    ) -> Outcome {
        let first = self.history.len();
        while self.state.mover == self.computer && !self.is_over() {
            if !self.is_for_players || self.history.len() == first {
                report(self.view())?;
            }
            let roll = self.roll(|face| report(format!("Computer rolls a {face}")))?;
            let Some(choice) = choose(&self.state.position, roll) else { break };
            let points = match self.play(choice.best)? {
                0 => String::new(),
                points => format!(" and scores {points}"),
            };
            report(format!(
                "Computer plays {}{points} ({})",
                self.state.position.describe_in(choice.best, self.notation),
                counted(choice.nodes, "node")
            ))?;
        }
        Ok(())
    }

    fn restore(&mut self, state: Snapshot<G>) {
        self.history.truncate(state.moves_made);
        self.state = state;
    }

    /// Rolls at the start of a turn, if there is a die.
    fn roll(&mut self, announce: impl FnOnce(u8) -> Outcome) -> Result<Roll, Failure> {
        if let (None, Some(die)) = (self.state.roll, &mut self.state.die) {
            let face = die.u8(1..=6);
            self.state.roll = Some(if face == 6 { Roll::Six } else { Roll::Ordinary });
            announce(face)?;
        }
        Ok(self.state.roll.unwrap_or(Roll::Ordinary))
    }

    fn play(&mut self, mv: G::Move) -> Result<u32, Error> {
        let state = &mut self.state;
        let points = state.position.play(mv)?;
        self.history.push(Played { mv, side: state.mover });
        state.moves_made += 1;
        state.scores[state.mover] += u64::from(points);
        let goes_on = points > 0 || state.roll == Some(Roll::Six);
        state.roll = goes_on.then_some(Roll::Ordinary);
        state.mover ^= usize::from(!goes_on);
        Ok(points)
    }

    fn is_over(&self) -> bool {
        self.state.position.moves_left() == 0
    }
}
