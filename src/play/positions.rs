//! Positions from seeded, plausible play.

use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::greedy::safe_greedy;
use super::stable_rng::StableRng;
use crate::search::runtime::threads::{Threads, all_cores};
use crate::text::grouped;
use crate::{Error, Game};

/// After this many games in a row without a wanted position, there is likely to be none.
const MOST_MISSES: u64 = 10_000;
const MOST_GAMES_AT_ONCE: u64 = 512;

/// A kind of position to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Only {
    /// Positions on which nothing can be taken
    Quiet,
}

/// An endless series of positions, each from a game of its own.
pub struct Positions<G> {
    start: G,
    /// The moves left, which each game takes in turn.
    empty: RangeInclusive<usize>,
    seed: u64,
    only: Option<Only>,
    games: u64,
    /// The ends of the games that have been played ahead, the next one last. `None` for one that is not wanted.
    ready: Vec<Option<G>>,
    threads: Threads,
}

impl<G: Game> Positions<G> {
    /// Without `empty`, they have half of the start's moves left.
    pub fn new(
        start: G,
        empty: Option<RangeInclusive<usize>>,
        seed: u64,
        only: Option<Only>,
    ) -> Result<Self, Error> {
        let most = start.moves_left();
        let empty = empty.unwrap_or(most.div_ceil(2)..=most.div_ceil(2));
        if *empty.end() > most {
            let expected = format!("at most {most}, the moves left at the start");
            return Err(Error::unexpected(&empty.end().to_string(), expected));
        }
        Ok(Self { start, empty, seed, only, games: 0, ready: Vec::new(), threads: Threads::new(all_cores()) })
    }

    pub fn next_position(&mut self) -> Result<G, Error> {
        for _ in 0..MOST_MISSES {
            if self.ready.is_empty() {
                self.play_games();
            }
            if let Some(Some(position)) = self.ready.pop() {
                return Ok(position);
            }
        }
        Err(Error::new(format!(
            "found no quiet position in {} games; leave more moves to play",
            grouped(MOST_MISSES)
        )))
    }

    /// Plays more at once as more have been wanted, so that a few positions of a large board come soon.
    fn play_games(&mut self) {
        let (first, counts) = (self.games, self.empty.clone().count() as u64);
        let ends = vec![OnceLock::new(); (first / 4).clamp(1, MOST_GAMES_AT_ONCE) as usize];
        let next = AtomicUsize::new(0);
        let work = || {
            while let index = next.fetch_add(1, Relaxed)
                && let Some(end) = ends.get(index)
            {
                let number = first + index as u64;
                let left = self.empty.start() + (number % counts) as usize;
                let position = seeded_position(&self.start, self.seed, number, left);
                if self.only.is_none_or(|Only::Quiet| position.solvable().is_quiet()) {
                    end.get_or_init(|| position);
                }
            }
        };
        if ends.len() > 1 {
            self.threads.run(&work)
        } else {
            work()
        }
        self.games += ends.len() as u64;
        self.ready.extend(ends.into_iter().rev().map(OnceLock::into_inner));
    }
}

/// Plays a seed's game of this number on `position`, a move for each item.
pub fn seeded_play<G: Game>(position: &mut G, seed: u64, number: u64) -> impl Iterator<Item = G::Move> {
    let mut rng = StableRng::new(seed, number);
    std::iter::from_fn(move || safe_greedy(position, &mut rng).filter(|&mv| position.play(mv).is_ok()))
}

/// A seed's game of this number, when it had `left` moves left.
fn seeded_position<G: Game>(start: &G, seed: u64, number: u64, left: usize) -> G {
    let mut position = start.clone();
    seeded_play(&mut position, seed, number).take(start.moves_left().saturating_sub(left)).for_each(drop);
    position
}

pub fn range(text: &str) -> Result<RangeInclusive<usize>, Error> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    match (least.trim().parse(), most.trim().parse()) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        _ => Err(Error::unexpected(text, "a count such as 20, or a rising range such as 10-25")),
    }
}
