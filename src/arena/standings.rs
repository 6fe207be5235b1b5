//! Running totals of a tournament. They grow with the players, never with the games.

use std::collections::{BTreeMap, BTreeSet};

use super::rating::{Interval, Pairs};
use super::record::{Forfeit, Record};
use super::schedule::Fixture;

/// One player's totals.
#[derive(Clone, Debug, Default)]
pub struct Results {
    /// Wins, draws and losses against each player.
    pub against: Vec<[u64; 3]>,
    /// These count among the losses too.
    pub forfeits: u64,
    /// The earliest, with its game's number.
    pub first_forfeit: Option<(u64, Forfeit)>,
    pairs: Pairs,
    margins: f64,
    played_out: u64,
    seconds: f64,
    timed_moves: u64,
}

impl Results {
    /// Wins, draws and losses.
    pub fn outcomes(&self) -> [u64; 3] {
        [0, 1, 2].map(|outcome| self.against.iter().map(|counts| counts[outcome]).sum())
    }

    /// The share of the points, where a draw is half a win.
    pub fn score(&self) -> Option<Interval> {
        self.pairs.score()
    }

    /// Over the games that were played to the end.
    pub fn mean_margin(&self) -> Option<f64> {
        (self.played_out > 0).then(|| self.margins / self.played_out as f64)
    }

    pub fn seconds_per_move(&self) -> Option<f64> {
        (self.timed_moves > 0).then(|| self.seconds / self.timed_moves as f64)
    }
}

#[derive(Debug)]
pub struct Standings {
    /// In the order of the tournament's players.
    pub results: Vec<Results>,
    /// Every game up to this number is counted.
    counted_through: u64,
    counted_beyond: BTreeSet<u64>,
    /// For an opening and a player and an opponent, the half points of the one game played so far.
    half_pairs: BTreeMap<(u64, usize, usize), usize>,
}

impl Standings {
    pub fn new(players: usize) -> Self {
        let results = vec![Results { against: vec![[0; 3]; players], ..Results::default() }; players];
        Self { results, counted_through: 0, counted_beyond: BTreeSet::new(), half_pairs: BTreeMap::new() }
    }

    pub fn games(&self) -> u64 {
        self.counted_through + self.counted_beyond.len() as u64
    }

    /// The numbers up to `last` of the games not yet counted.
    pub fn missing(&self, last: u64) -> impl Iterator<Item = u64> + use<> {
        let beyond = self.counted_beyond.clone();
        (self.counted_through + 1..=last).filter(move |number| !beyond.contains(number))
    }

    pub fn has_counted(&self, number: u64) -> bool {
        number <= self.counted_through || self.counted_beyond.contains(&number)
    }

    /// Players from the best score down; ties go to the better margin.
    pub fn ranking(&self) -> Vec<usize> {
        let merit = |player: usize| {
            let results = &self.results[player];
            (results.score().map_or(-1.0, |score| score.estimate), results.mean_margin().unwrap_or(f64::MIN))
        };
        let mut ranking: Vec<usize> = (0..self.results.len()).collect();
        ranking.sort_by(|&one, &other| {
            let (one, other) = (merit(one), merit(other));
            other.0.total_cmp(&one.0).then(other.1.total_cmp(&one.1))
        });
        ranking
    }

    pub(super) fn add(&mut self, fixture: Fixture, record: &Record) {
        self.counted_beyond.insert(record.number);
        while self.counted_beyond.remove(&(self.counted_through + 1)) {
            self.counted_through += 1;
        }
        for side in 0..2 {
            let (player, opponent) = (fixture.players[side], fixture.players[1 - side]);
            let results = &mut self.results[player];
            let halves = record.winner().map_or(1, |winner| if winner == side { 2 } else { 0 });
            results.against[opponent][2 - halves] += 1;
            results.seconds += record.seconds[side];
            results.timed_moves += u64::from(record.timed_moves[side]);
            match &record.forfeit {
                None => {
                    results.margins += record.scores[side] as f64 - record.scores[1 - side] as f64;
                    results.played_out += 1;
                }
                Some(forfeit) if halves == 0 => {
                    results.forfeits += 1;
                    if results.first_forfeit.as_ref().is_none_or(|(first, _)| record.number < *first) {
                        results.first_forfeit = Some((record.number, forfeit.clone()));
                    }
                }
                Some(_) => {}
            }
            let pair = (fixture.opening, player, opponent);
            if let Some(earlier) = self.half_pairs.remove(&pair) {
                results.pairs.lone[earlier] -= 1;
                results.pairs.whole[earlier + halves] += 1;
            } else {
                results.pairs.lone[halves] += 1;
                self.half_pairs.insert(pair, halves);
            }
        }
    }
}
