//! A checkpoint's line of JSON. Every later release must read it, so fields may only be added, as optional.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::keys::Keyed;
use crate::Error;
use crate::cli::napkin::solve::effort::Effort;
use crate::game::notation::Notation;
use crate::search::exact::{Bounds, Table};
use crate::search::results::Results;
use crate::search::rules::MoveId;
use crate::text::printable;

#[derive(Debug, Serialize, Deserialize)]
pub struct Summary {
    position: String,
    /// `None` before the first stint.
    value: Option<Range>,
    best: Option<Best>,
    moves: Vec<MoveRange>,
    nodes: u64,
    seconds: f64,
    pub cache: Cache,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Range {
    lower: i32,
    upper: i32,
}

#[derive(Debug, Serialize, Deserialize)]
struct Best {
    r#move: String,
    lower: i32,
}

#[derive(Debug, Serialize, Deserialize)]
struct MoveRange {
    r#move: String,
    lower: i32,
    upper: i32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Cache {
    pub keys: u32,
    pub table_bytes: u64,
}

impl Summary {
    pub fn new<G: Keyed>(position: &G, results: &Results, effort: Effort, table: &Table) -> Self {
        let name = |mv| position.write_move(position.move_of(mv), Notation::Numbers);
        let Bounds { lower, upper } = results.bounds;
        let moves = results.moves.iter();
        Self {
            position: position.as_argument(),
            value: (results.bounds != Bounds::UNKNOWN).then_some(Range { lower, upper }),
            best: results.best.map(|(mv, lower)| Best { r#move: name(mv), lower }),
            moves: moves
                .map(|&(mv, Bounds { lower, upper })| MoveRange { r#move: name(mv), lower, upper })
                .collect(),
            nodes: effort.nodes,
            seconds: effort.time.as_secs_f64(),
            cache: Cache { keys: position.keys(), table_bytes: table.bytes_in_use() as u64 },
        }
    }

    /// What it holds, if it is of this position.
    pub fn of<G: Keyed>(&self, position: &G) -> Result<(Results, Effort), Error> {
        let (found, expected) = (printable(&self.position), position.as_argument());
        if found != expected {
            return Err(Error::new(format!("found a checkpoint of {found}, expected one of {expected}")));
        }
        let time = Duration::try_from_secs_f64(self.seconds).ok();
        let both = self.results(position).zip(time.map(|time| Effort { nodes: self.nodes, time }));
        both.ok_or_else(|| Error::new("the checkpoint is damaged: its results do not fit its position"))
    }

    fn results<G: Keyed>(&self, position: &G) -> Option<Results> {
        let legal = position.moves();
        let id = |name: &str| {
            let mv = position.read_move(name, Notation::Numbers).ok().filter(|mv| legal.contains(mv))?;
            (0..=MoveId::MAX).find(|&id| position.move_of(id) == mv)
        };
        let range = |lower, upper| (lower <= upper).then_some(Bounds { lower, upper });
        let bounds = self.value.map_or(Some(Bounds::UNKNOWN), |value| range(value.lower, value.upper))?;
        let best = match &self.best {
            Some(best) => Some((id(&best.r#move)?, range(best.lower, bounds.lower)?.lower)),
            None => None,
        };
        let moves = self.moves.iter().map(|known| id(&known.r#move).zip(range(known.lower, known.upper)));
        let moves: Vec<_> = moves.collect::<Option<_>>()?;
        (moves.is_empty() || moves.len() == legal.len()).then_some(Results { bounds, best, moves })
    }
}
