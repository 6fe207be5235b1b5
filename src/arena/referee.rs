//! One game between two players, with every move checked.

use std::path::Path;
use std::time::{Duration, Instant};

use fastrand::Rng;
use tempfile::TempDir;

use super::entrant::{Entrant, Kind};
use super::no_move::NoMove;
use super::process::Finished;
use super::program::Filling;
use super::record::{Forfeit, Record};
use crate::{Engine, Game, Monitor};

/// A game with a one-move interface that other programs follow.
pub trait Refereed: Game {
    /// As on the command line and in the log.
    const NAME: &'static str;
    const PLACEHOLDERS: &'static [&'static str];

    /// Prepares a call on this position, with any files in `scratch`.
    fn pose(&self, scratch: &Path) -> Result<Vec<Filling>, NoMove>;

    /// The moves that the call made, all within one turn.
    fn answer(&self, scratch: &Path, call: &Finished) -> Result<Vec<Self::Move>, NoMove>;
}

pub fn scratch_folder() -> Result<TempDir, NoMove> {
    let parent = std::path::absolute(std::env::temp_dir()).map_err(NoMove::scratch)?;
    tempfile::Builder::new().prefix("napkin-").tempdir_in(parent).map_err(NoMove::scratch)
}

pub struct Referee<'a, G> {
    players: [&'a Entrant; 2],
    position: G,
    /// Which of the players is to move.
    mover: usize,
    spent: [Duration; 2],
    /// For the built-in players that keep one.
    engines: [Option<Engine>; 2],
    timeout: Duration,
    monitor: &'a Monitor,
    scratch: Option<TempDir>,
    record: Record,
}

impl<'a, G: Refereed> Referee<'a, G> {
    pub fn new(start: &G, players: [&'a Entrant; 2], timeout: Duration, monitor: &'a Monitor) -> Self {
        let record = Record {
            game: G::NAME.to_owned(),
            start: start.to_string(),
            players: players.map(|player| player.name.clone()),
            ..Record::default()
        };
        Self {
            players,
            position: start.clone(),
            mover: 0,
            spent: [Duration::ZERO; 2],
            engines: [None, None],
            timeout,
            monitor,
            scratch: None,
            record,
        }
    }

    /// Plays the opening and then the game. A forfeit is a result, not a failure.
    pub fn play(mut self, opening: &[G::Move], mut rng: Rng) -> Result<Record, NoMove> {
        opening.iter().try_for_each(|&mv| self.make(mv))?;
        self.record.opening = opening.len();
        while self.position.moves_left() > 0 && self.record.forfeit.is_none() {
            match self.consult(&mut rng) {
                Err(NoMove::Forfeit(reason)) => {
                    let (player, position) =
                        (self.players[self.mover].name.clone(), self.position.to_string());
                    self.record.forfeit = Some(Forfeit { player, reason, position });
                }
                outcome => outcome?,
            }
        }
        self.record.scores = self.position.scores().into();
        self.record.scores.rotate_left(self.mover);
        self.record.seconds = self.spent.map(|time| time.as_nanos() as f64 / 1e9);
        Ok(self.record)
    }

    /// Asks the mover once, and plays the answer. Only answers that stand count towards its time.
    fn consult(&mut self, rng: &mut Rng) -> Result<(), NoMove> {
        let (moves, time) = self.ask(rng)?;
        if self.monitor.is_cancelled() {
            return Err(NoMove::Interrupted);
        }
        let mover = self.mover;
        moves.iter().try_for_each(|&mv| self.make(mv))?;
        self.spent[mover] += time;
        self.record.timed_moves[mover] += moves.len() as u32;
        Ok(())
    }

    fn ask(&mut self, rng: &mut Rng) -> Result<(Vec<G::Move>, Duration), NoMove> {
        let program = match &self.players[self.mover].kind {
            Kind::Program(program) => program,
            Kind::Builtin(builtin) => {
                let start = Instant::now();
                let mv = builtin.choose(&self.position, rng, &mut self.engines[self.mover], self.monitor);
                return Ok((Vec::from_iter(mv.map_err(NoMove::Referee)?), start.elapsed()));
            }
        };
        // If the last program spoiled the game's folder, the game moves to a new one.
        let reused =
            self.scratch.take().and_then(|folder| Some((self.position.pose(folder.path()).ok()?, folder)));
        let (fillings, folder) = match reused {
            Some(posed) => posed,
            None => scratch_folder().and_then(|folder| Ok((self.position.pose(folder.path())?, folder)))?,
        };
        let scratch = self.scratch.insert(folder).path();
        let start = Instant::now();
        let call = program.call(&fillings, self.timeout, self.monitor)?;
        let time = start.elapsed();
        Ok((self.position.answer(scratch, &call)?, time))
    }

    fn make(&mut self, mv: G::Move) -> Result<(), NoMove> {
        let points = self
            .position
            .play(mv)
            .map_err(|fault| NoMove::Forfeit(format!("made an illegal move: {fault}")))?;
        self.record.moves.push(mv.to_string());
        self.mover ^= usize::from(points == 0);
        Ok(())
    }
}
