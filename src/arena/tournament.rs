//! The round robin: its openings, and playing it in parallel.

use std::path::Path;
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use fastrand::Rng;

use super::builtin::quiet_move;
use super::entrant::{Entrant, Kind};
use super::log::Log;
use super::no_move::NoMove;
use super::record::{FORMAT, Record};
use super::referee::{Referee, Refereed, scratch_folder};
use super::schedule::{Fixture, pairings};
use super::standings::Standings;
use crate::Monitor;
use crate::bits::mix;
use crate::text::counted;
use crate::{Error, Game};

const MAX_PLAYERS: usize = 1000;
/// The search for an unsaved SOS turn recurses once for each blank square.
const STACK_BYTES: usize = 16 << 20;

pub struct Tournament<G> {
    pub start: G,
    pub players: Vec<Entrant>,
    /// For each pairing.
    pub games: u32,
    /// The moves that the referee makes before the players take over.
    pub opening: usize,
    pub seed: u64,
    /// For each call of a program.
    pub timeout: Duration,
}

/// Even, so that the first mover is also the first to choose.
pub fn default_opening(start: &impl Game) -> usize {
    (start.moves_left() / 8).min(2) * 2
}

impl<G: Refereed> Tournament<G> {
    pub fn total_games(&self) -> u64 {
        pairings(self.players.len()) * u64::from(self.games)
    }

    fn fixture(&self, number: u64) -> Fixture {
        Fixture::numbered(number, self.players.len())
    }

    /// Finds what would spoil the tournament, before any game. Every program that cannot start is named.
    pub fn check(&self) -> Result<(), Error> {
        if !(2..=MAX_PLAYERS).contains(&self.players.len()) {
            let found = counted(self.players.len() as u64, "player");
            return Err(Error::new(format!(
                "found {found}, expected 2 to {MAX_PLAYERS}; add one with --player"
            )));
        }
        if self.start.moves_left() <= self.opening {
            let (left, opening) = (counted(self.start.moves_left() as u64, "move"), self.opening);
            return Err(Error::new(format!(
                "found a board with {left}, expected more than the opening's {opening}"
            )));
        }
        let mut faults = Vec::new();
        for (index, Entrant { name, kind, .. }) in self.players.iter().enumerate() {
            if self.players[..index].iter().any(|earlier| earlier.name == *name) {
                faults.push(format!("two players are called {name}; tell them apart with NAME="));
            }
            let Kind::Program(program) = kind else { continue };
            match scratch_folder().and_then(|scratch| program.check_start(&self.start.pose(scratch.path())?))
            {
                Err(NoMove::Forfeit(reason)) => faults.push(format!("player {name}: {reason}")),
                Err(NoMove::Referee(fault)) => return Err(fault),
                Ok(()) | Err(NoMove::Interrupted) => {}
            }
        }
        if faults.is_empty() { Ok(()) } else { Err(Error::new(faults.join("\n"))) }
    }

    /// Opens a log and counts its games. One that this tournament did not write is refused.
    pub fn resume(&self, path: &Path, standings: &mut Standings) -> Result<Log, Error> {
        let (fingerprint, total) = (self.fingerprint(), self.total_games());
        Log::resume(path, |record| {
            let number = record.number;
            let fault = if record.tournament != fingerprint {
                "found a game of another tournament; repeat its board, players, --seed, --opening and \
                 --timeout to resume it, or name another log"
                    .to_owned()
            } else if !(1..=total).contains(&number) {
                format!("found game {number}, expected at most {total}; ask for as many --games as before")
            } else if standings.has_counted(number) {
                format!("found game {number} a second time")
            } else if self.seats(self.fixture(number)).map(|player| &player.name) != record.players.each_ref()
            {
                format!("found other players than those of game {number}")
            } else {
                standings.add(self.fixture(number), &record);
                return Ok(());
            };
            Err(Error::new(fault))
        })
    }

    /// Plays the games that `standings` lacks, and shows each to `on_game` as it ends. After an
    /// interruption it returns early, with no program left running.
    pub fn play(
        &self,
        standings: &mut Standings,
        jobs: usize,
        monitor: &Monitor,
        mut on_game: impl FnMut(&Record) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let jobs = (jobs as u64).clamp(1, (self.total_games() - standings.games()).max(1));
        let (numbers, fingerprint) = (Mutex::new(standings.missing(self.total_games())), self.fingerprint());
        let next = || numbers.lock().ok()?.next().filter(|_| !monitor.is_cancelled());
        thread::scope(|scope| {
            let (sender, finished) = mpsc::sync_channel(jobs as usize);
            let started = (0..jobs).try_for_each(|_| {
                let (sender, fingerprint) = (sender.clone(), &fingerprint);
                let work = move || {
                    while next()
                        .is_some_and(|number| sender.send(self.game(number, fingerprint, monitor)).is_ok())
                    {
                    }
                };
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).map(drop)
            });
            drop(sender);
            let started = started.map_err(|cause| Error::new(format!("cannot run {jobs} jobs: {cause}")));
            let outcome = started.and_then(|()| {
                finished.iter().try_for_each(|game| match game {
                    Ok(record) => {
                        on_game(&record).map(|()| standings.add(self.fixture(record.number), &record))
                    }
                    Err(NoMove::Interrupted) => Ok(()),
                    Err(NoMove::Referee(fault)) => Err(fault),
                    Err(NoMove::Forfeit(reason)) => Err(Error::new(reason).at("the opening")),
                })
            });
            outcome.inspect_err(|_| monitor.cancel())
        })
    }

    fn seats(&self, fixture: Fixture) -> [&Entrant; 2] {
        fixture.players.map(|player| &self.players[player])
    }

    fn game(&self, number: u64, fingerprint: &str, monitor: &Monitor) -> Result<Record, NoMove> {
        let fixture = self.fixture(number);
        let referee = Referee::new(&self.start, self.seats(fixture), self.timeout, monitor);
        let record = referee.play(&self.opening_moves(fixture.opening), self.rng(2 * number + 1))?;
        Ok(Record { format: FORMAT, tournament: fingerprint.to_owned(), number, ..record })
    }

    /// The same for every pairing. It gives no point away, and is shorter where it would have to.
    fn opening_moves(&self, opening: u64) -> Vec<G::Move> {
        let (mut position, mut rng) = (self.start.clone(), self.rng(2 * opening));
        let next = |_| quiet_move(&position, &mut rng).filter(|&mv| position.play(mv).is_ok());
        (0..self.opening).map_while(next).collect()
    }

    fn rng(&self, stream: u64) -> Rng {
        Rng::with_seed(mix(mix(self.seed) ^ stream))
    }

    /// FNV-1a of all that decides a game. Stored logs depend on it, so it must never change.
    fn fingerprint(&self) -> String {
        let Self { start, opening, seed, timeout, .. } = self;
        let mut text = format!("{}\n{start}\n{opening}\n{seed}\n{}", G::NAME, timeout.as_nanos());
        text.extend(self.players.iter().map(|player| format!("\n{}{}", player.name, player.definition)));
        let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, step))
    }
}
