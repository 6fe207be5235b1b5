//! How much does alpha-beta help?

use std::time::Duration;

use super::document::Report;
use super::measured::{Measured, Size};
use super::plot::{Panel, Point, Series};
use super::positions::{self, SeededGames};
use super::recorder::Recorder;
use super::scale::Scale;
use super::stopwatch::{self, Stopwatch};
use super::summary::{self, Figure, Spread, Summary, sample_each};
use crate::Monitor;
use crate::arena::Halt;
use crate::formats::spreadsheet::Sheet;
use crate::text::{counted, duration, grouped, in_plies};
use crate::{Error, Heuristic, Search, Strategy};

/// Each adds to the one before.
const STRATEGIES: [(&str, Strategy); 4] = [
    ("minimax", Strategy::Minimax),
    ("alphabeta", Strategy::AlphaBeta),
    ("ordered", Strategy::Ordered),
    ("deepening", Strategy::Deepening),
];

pub struct Pruning {
    pub size: Size,
    pub samples: usize,
    pub max_plies: u32,
    pub heuristic: Heuristic,
    pub limit: Duration,
    pub seed: u64,
}

struct Row {
    strategy: &'static str,
    plies: u32,
    summary: Summary,
    /// Positions on which a simpler strategy also finished, and those where its move was another.
    compared: usize,
    differed: usize,
}

/// Far enough into the game that points are near, with enough left to search.
fn moves_left_of(start: &impl Measured) -> usize {
    (start.moves_left() * 3).div_ceil(5)
}

impl Pruning {
    pub fn measure<G: Measured>(
        mut self,
        recorder: &mut dyn Recorder,
        monitor: &Monitor,
    ) -> Result<Report, Halt> {
        let start = G::empty(self.size)?;
        let left = moves_left_of(&start);
        self.max_plies = self.max_plies.min(left as u32);
        let positions = SeededGames::play(&start, self.samples, self.seed, monitor)?.with_moves_left(left)?;
        let stopwatch = Stopwatch { limit: self.limit, monitor };
        let mut rows: Vec<Row> = Vec::new();
        for plies in 1..=self.max_plies {
            let mut simplest_moves = vec![None; positions.len()];
            for (index, (name, strategy)) in STRATEGIES.into_iter().enumerate() {
                if rows.iter().any(|row| row.strategy == name && row.summary.timeouts > 0) {
                    continue;
                }
                let done = (plies as usize - 1) * STRATEGIES.len() + index;
                recorder.progress(
                    done,
                    self.max_plies as usize * STRATEGIES.len(),
                    &format!("{name}, {}", in_plies(plies)),
                );
                let search = Search::new(strategy).plies(plies).heuristic(self.heuristic);
                let samples = sample_each(&positions, |position| stopwatch.search(position, &search))?;
                let mut row =
                    Row { strategy: name, plies, summary: Summary::of(&samples), compared: 0, differed: 0 };
                for (sample, simplest) in samples.iter().zip(&mut simplest_moves) {
                    if let Some((expected, found)) = simplest.zip(sample.answer) {
                        row.compared += 1;
                        row.differed += usize::from(found != expected);
                    }
                    *simplest = simplest.or(sample.answer);
                }
                rows.push(row);
                recorder.save(&self.report::<G>(&rows, left))?;
            }
        }
        if rows.iter().any(|row| row.differed > 0) {
            return Err(Error::new("pruning changed a move, which is a bug in napkin; see the table").into());
        }
        Ok(self.report::<G>(&rows, left))
    }

    fn report<G: Measured>(&self, rows: &[Row], left: usize) -> Report {
        let Self { size, samples, max_plies, limit, seed, .. } = *self;
        let (heuristic, shown_limit) = (self.heuristic.number(), duration(limit.as_secs_f64()));
        let panel = |label: &str, scale, spread: fn(&Summary) -> Spread| Panel {
            x: ("Depth in plies".to_owned(), Scale::Steps),
            y: (format!("Median {label} (log scale)"), scale),
            series: STRATEGIES.iter().map(|(name, _)| series(name, rows, spread)).collect(),
            has_lines: true,
            notes: vec![format!("Each line ends at its first timeout ({shown_limit}).")],
        };
        Report {
            name: format!("pruning-{}", G::NAME),
            title: format!("What pruning saves: {}, {}", G::TITLE, G::describe(size)),
            findings: findings(rows),
            data: data(rows),
            table: table(rows),
            word_columns: 2,
            panels: vec![
                panel("nodes for one move", Scale::Count, |summary| summary.nodes),
                panel("time for one move", Scale::Seconds, |summary| summary.seconds),
            ],
            method: format!(
                "Every strategy searches to the same depth with heuristic {heuristic}, from positions with {left} {}. \
                 `minimax` visits every position, `alphabeta` prunes, `ordered` also tries promising moves first, and \
                 `deepening` adds iterative deepening and a transposition table, and counts the nodes of all its \
                 iterations. Branching is the effective branching factor: the b for which b + b^2 + ... + b^plies is \
                 the median of the nodes. Each move is compared with that of the simplest strategy that finished on \
                 the same position. {} {} The limit is {shown_limit} a move, and a strategy with a timeout is not \
                 tried deeper. {}",
                G::EMPTY,
                positions::METHOD,
                stopwatch::method::<G>(),
                summary::METHOD,
            ),
            command: format!(
                "pruning {} {}x{} --samples {samples} --max-plies {max_plies} --heuristic {heuristic} \
                 --time {} --seed {seed}",
                G::NAME,
                size.0,
                size.1,
                limit.as_secs_f64(),
            ),
            seed: Some(seed),
        }
    }
}

impl Row {
    /// The branching of a uniform tree with the same depth and nodes.
    fn branching(&self) -> Figure {
        let nodes = self.summary.nodes.median;
        let (mut low, mut high) = (0.0, nodes.value);
        for _ in 0..100 {
            let middle: f64 = (low + high) / 2.0;
            let tree = (0..self.plies).fold(0.0, |below, _| middle * (1.0 + below));
            if tree < nodes.value { low = middle } else { high = middle }
        }
        Figure { value: high, ..nodes }
    }
}

fn findings(rows: &[Row]) -> Vec<String> {
    let total = |count: fn(&Row) -> usize| rows.iter().map(count).sum::<usize>() as u64;
    let (differed, compared) = (total(|row| row.differed), counted(total(|row| row.compared), "comparison"));
    let mut findings = vec![format!("The move differed in {} of {compared}.", grouped(differed))];
    let finished = || rows.iter().filter(|row| row.summary.timeouts == 0);
    if let Some(plain) = finished().rfind(|row| row.strategy == "minimax") {
        let saving = |row: &Row| {
            let [nodes, time] = [|summary: Summary| summary.nodes, |summary: Summary| summary.seconds]
                .map(|spread| spread(plain.summary).median.value / spread(row.summary).median.value);
            let depth = in_plies(row.plies);
            format!(
                "At {depth}, `minimax` takes {nodes:.1} times the nodes of `{}`, and {time:.1} times the time.",
                row.strategy
            )
        };
        findings.extend(
            finished().filter(|row| row.plies == plain.plies && row.strategy != plain.strategy).map(saving),
        );
    }
    findings
}

fn series(name: &str, rows: &[Row], spread: fn(&Summary) -> Spread) -> Series {
    let point =
        |row: &Row| Some(Point { x: row.plies.into(), y: spread(&row.summary).median.exact()?, bar: None });
    Series {
        name: name.to_owned(),
        points: rows.iter().filter(|row| row.strategy == name).filter_map(point).collect(),
    }
}

fn data(rows: &[Row]) -> Sheet {
    let row = |row: &Row| {
        let Summary { measurements, timeouts, seconds, nodes } = row.summary;
        [
            ("plies", row.plies.to_string()),
            ("strategy", row.strategy.to_owned()),
            ("measurements", measurements.to_string()),
            ("timeouts", timeouts.to_string()),
            ("median_nodes", nodes.median.as_number()),
            ("mean_nodes", nodes.mean.as_number()),
            ("median_seconds", seconds.median.as_seconds()),
            ("mean_seconds", seconds.mean.as_seconds()),
            ("branching_factor", format!("{:.3}", row.branching().value)),
            ("moves_compared", row.compared.to_string()),
            ("moves_differed", row.differed.to_string()),
        ]
    };
    Sheet::new(rows.iter().map(row))
}

fn table(rows: &[Row]) -> Sheet {
    let row = |row: &Row| {
        let Summary { measurements, timeouts, seconds, nodes } = row.summary;
        let differed = (row.compared > 0).then(|| format!("{} of {}", row.differed, row.compared));
        [
            ("Plies", row.plies.to_string()),
            ("Strategy", row.strategy.to_owned()),
            ("Measurements", measurements.to_string()),
            ("Timeouts", timeouts.to_string()),
            ("Median nodes", nodes.median.as_count()),
            ("Median time", seconds.median.as_time()),
            ("Branching", row.branching().shown(|factor| format!("{factor:.2}"))),
            ("Move differed", differed.unwrap_or_default()),
        ]
    };
    Sheet::new(rows.iter().map(row))
}
