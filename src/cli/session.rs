//! A game between the computer and an opponent: one turn of it, or all of it against a person.

use std::io;

use super::output::{Failure, Outcome, on_terminal, remark, say, write_out};
use super::picture::{Pictured, Played, in_colour_of};
use crate::text::{Lines, counted, valid};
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
}

impl<G: Pictured> Session<G> {
    pub fn new(position: G, computer_starts: bool, die: Option<fastrand::Rng>) -> Self {
        let (mover, (first, second)) = (position.side_to_move().unwrap_or(0), position.scores());
        let scores = if mover == 0 { [first, second] } else { [second, first] };
        let state = Snapshot { position, mover, scores, die, roll: None, moves_made: 0 };
        let computer = if computer_starts { mover } else { 1 - mover };
        Self { state, history: Vec::new(), computer, opponent_name: "Opponent" }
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
        format!(
            "{}\nScore: {computer}, {opponent}\n",
            self.state.position.picture(&self.history, on_terminal())
        )
    }

    /// Plays until the turn passes or the game ends, reporting the board before each move.
    pub fn computer_turn(
        &mut self,
        choose: Chooser<'_, G>,
        report: &mut dyn FnMut(String) -> Outcome,
    ) -> Outcome {
        while self.state.mover == self.computer && !self.is_over() {
            report(self.view())?;
            let roll = self.roll(|face| report(format!("Computer rolls a {face}")))?;
            let Some(choice) = choose(&self.state.position, roll) else { break };
            let points = match self.play(choice.best)? {
                0 => String::new(),
                points => format!(" and scores {points}"),
            };
            report(format!(
                "Computer plays {}{points} ({})",
                G::describe(choice.best),
                counted(choice.nodes, "node")
            ))?;
        }
        Ok(())
    }

    /// Plays to the end against whoever types on standard input.
    pub fn against_person(mut self, choose: Chooser<'_, G>, hint: Chooser<'_, G>) -> Outcome {
        self.opponent_name = "You";
        let (mut typed, mut earlier) = (Lines::new(io::stdin().lock()), Vec::new());
        say(format_args!(
            "{}. Type {}; or hint, undo or quit.\n",
            self.state.position.caption(),
            G::MOVE_FORM
        ))?;
        loop {
            self.computer_turn(choose, &mut say)?;
            say(self.view())?;
            if self.is_over() {
                return say(self.verdict());
            }
            let roll = self.roll(|face| say(format_args!("You roll a {face}")))?;
            loop {
                write_out("Your move: ")?;
                let Some(line) = typed.next() else {
                    say("")?;
                    return Err(Error::new("the input ended before the game did").into());
                };
                match self.obey(line, roll, hint, &mut earlier) {
                    Ok(Reply::Quit) => return Ok(()),
                    Ok(Reply::Moved) => break say("")?,
                    Ok(Reply::Hint(text)) => say(text)?,
                    Err(fault) => remark(format_args!("Try again: {fault}")),
                }
            }
        }
    }

    /// `earlier` holds the state before each of the person's moves.
    fn obey(
        &mut self,
        line: Result<String, Error>,
        roll: Roll,
        hint: Chooser<'_, G>,
        earlier: &mut Vec<Snapshot<G>>,
    ) -> Result<Reply, Error> {
        let line = line?;
        match valid(&line)?.trim().to_ascii_lowercase().as_str() {
            "quit" | "exit" | "q" => return Ok(Reply::Quit),
            "hint" | "h" => {
                return Ok(Reply::Hint(
                    hint(&self.state.position, roll).map(advice::<G>).unwrap_or_default(),
                ));
            }
            "undo" | "u" => {
                self.state = earlier.pop().ok_or_else(|| Error::new("you have made no move to undo"))?;
                self.history.truncate(self.state.moves_made);
            }
            _ => {
                let before = self.state.clone();
                self.play(line.parse()?)?;
                earlier.push(before);
            }
        }
        Ok(Reply::Moved)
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

    fn verdict(&self) -> String {
        let (_, (computer, person)) = self.standing();
        match person.cmp(&computer) {
            std::cmp::Ordering::Greater => format!("You win, {person} to {computer}."),
            std::cmp::Ordering::Less => format!("Computer wins, {computer} to {person}."),
            std::cmp::Ordering::Equal => format!("A draw, {person} each."),
        }
    }
}

enum Reply {
    /// The position changed, by a move or by an undo.
    Moved,
    Hint(String),
    Quit,
}

fn advice<G: Pictured>(choice: Choice<G::Move>) -> String {
    let kind = if choice.exact { "exactly" } else { "about" };
    format!("Hint: {}, worth {kind} {:+.1} to you from here on", G::describe(choice.best), choice.value)
}
