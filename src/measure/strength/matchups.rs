//! Which matches the strength table plays.

use std::time::Duration;

use crate::Heuristic::{Expert, Points};
use crate::measure::scale::Scale;

/// Depth is counted in plies, in time or in nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Plies,
    Seconds,
    Nodes,
}

impl Effort {
    pub fn axis(self) -> (String, Scale) {
        match self {
            Self::Plies => ("Depth in plies".to_owned(), Scale::Steps),
            Self::Seconds => ("Time allowed for a move (log scale)".to_owned(), Scale::Seconds),
            Self::Nodes => ("Nodes allowed for a move (log scale)".to_owned(), Scale::Count),
        }
    }
}

/// One match. The players are written as `napkin match` takes them.
#[derive(Clone, Debug)]
pub struct Matchup {
    pub comparison: &'static str,
    pub legend: &'static str,
    pub effort: Effort,
    /// The first player's plies, seconds or nodes.
    pub amount: f64,
    pub players: [String; 2],
}

pub const EQUAL_DEPTH: &str = "equal depth";
pub const EQUAL_TIME: &str = "equal time";
pub const PLIES_AGAINST_EVALUATION: &str = "plies against evaluation";

/// The matches of one comparison are together, from the least effort up.
pub fn matchups(max_plies: u32, move_time: Duration, max_nodes: u64) -> Vec<Matchup> {
    let mut matchups = Vec::new();
    // Without a depth of its own, the opponent has the player's.
    for (comparison, legend, first_plies, heuristic, opponent) in [
        (EQUAL_DEPTH, "With this depth for both, heuristic 2 against 1", 1, Expert, (None, Points)),
        (
            "more plies, heuristic 1",
            "Heuristic 1 at this depth against itself at 1 ply",
            2,
            Points,
            (Some(1), Points),
        ),
        (
            "more plies, heuristic 2",
            "Heuristic 2 at this depth against itself at 1 ply",
            2,
            Expert,
            (Some(1), Expert),
        ),
        (
            PLIES_AGAINST_EVALUATION,
            "Heuristic 1 at this depth against heuristic 2 at 1 ply",
            2,
            Points,
            (Some(1), Expert),
        ),
    ] {
        matchups.extend((first_plies..=max_plies).map(|plies| {
            let players = [(plies, heuristic), (opponent.0.unwrap_or(plies), opponent.1)]
                .map(|(plies, heuristic)| format!("plies:{plies},heuristic:{}", heuristic.number()));
            Matchup { comparison, legend, effort: Effort::Plies, amount: plies.into(), players }
        }));
    }
    matchups.extend([16, 4, 1].map(|divisor| {
        let amount = in_seconds(move_time / divisor);
        let players = [2, 1].map(|heuristic| format!("time:{amount},heuristic:{heuristic}"));
        Matchup {
            comparison: EQUAL_TIME,
            legend: "With this time for both, heuristic 2 against 1",
            effort: Effort::Seconds,
            amount,
            players,
        }
    }));
    let budgets = || (1..20).map(|power| 10u64.pow(power)).take_while(|&nodes| nodes <= max_nodes);
    let by_nodes = |comparison, legend, nodes: u64, opponent: String| {
        let players = [format!("nodes:{nodes}"), opponent];
        Matchup { comparison, legend, effort: Effort::Nodes, amount: nodes as f64, players }
    };
    let tenth = |nodes: u64| format!("nodes:{}", nodes / 10);
    matchups.extend(
        budgets().map(|nodes| {
            by_nodes("node budget", "The engine against safe-greedy", nodes, "safe-greedy".into())
        }),
    );
    matchups.extend(budgets().map(|nodes| {
        by_nodes(
            "ten times the nodes",
            "The engine against itself with a tenth of the nodes",
            nodes,
            tenth(nodes),
        )
    }));
    matchups
}

/// Prints with no more digits than it has nanoseconds.
fn in_seconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e9
}
