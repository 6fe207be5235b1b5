//! How does the time for one move grow with the empty squares?

use std::time::Duration;

use super::document::{Report, Sheet};
use super::measured::{Measured, Size};
use super::plot::{Panel, Point, Series};
use super::positions::{self, SeededGames};
use super::recorder::Recorder;
use super::scale::Scale;
use super::stopwatch::{self, Stopwatch};
use super::summary::{self, Summary, sample_each};
use crate::Monitor;
use crate::arena::Halt;
use crate::text::duration;
use crate::{Heuristic, Search, Strategy};

/// Each one's name, and its search; the exact solver has none.
const STRATEGIES: [(&str, Option<Strategy>); 4] = [
    ("minimax", Some(Strategy::Minimax)),
    ("alphabeta", Some(Strategy::AlphaBeta)),
    ("deepening", Some(Strategy::Deepening)),
    ("solver", None),
];

/// Growth is averaged over this many steps, an even number because alpha-beta's alternates.
const GROWTH_STEPS: usize = 4;

pub struct Runtime {
    pub size: Size,
    pub samples: usize,
    pub max_empty: usize,
    pub limit: Duration,
    pub seed: u64,
}

struct Row {
    strategy: &'static str,
    empty: usize,
    summary: Summary,
}

impl Runtime {
    pub fn measure<G: Measured>(
        mut self,
        recorder: &mut dyn Recorder,
        monitor: &Monitor,
    ) -> Result<Report, Halt> {
        let start = G::empty(self.size)?;
        self.max_empty = self.max_empty.min(start.moves_left());
        let games = SeededGames::play(&start, self.samples, self.seed, monitor)?;
        let (stopwatch, mut solver) = (Stopwatch { limit: self.limit, monitor }, stopwatch::solver()?);
        let mut rows: Vec<Row> = Vec::new();
        for (index, (strategy, search)) in STRATEGIES.into_iter().enumerate() {
            for empty in 1..=self.max_empty {
                let task = format!("{strategy}, {empty} {}", G::EMPTY);
                recorder.progress(
                    index * self.max_empty + empty - 1,
                    STRATEGIES.len() * self.max_empty,
                    &task,
                );
                let positions = games.with_moves_left(empty)?;
                let summary = match search.map(|strategy| Search::new(strategy).heuristic(Heuristic::Points))
                {
                    Some(search) => {
                        Summary::of(&sample_each(&positions, |at| stopwatch.search(at, &search))?)
                    }
                    None => Summary::of(&sample_each(&positions, |at| stopwatch.solve(at, &mut solver))?),
                };
                rows.push(Row { strategy, empty, summary });
                recorder.save(&self.report::<G>(&rows))?;
                if summary.timeouts > 0 {
                    break;
                }
            }
        }
        Ok(self.report::<G>(&rows))
    }

    fn report<G: Measured>(&self, rows: &[Row]) -> Report {
        let Self { size, samples, max_empty, limit, seed } = *self;
        let by_strategy = || rows.chunk_by(|one, other| one.strategy == other.strategy);
        let shown_limit = duration(limit.as_secs_f64());
        Report {
            name: format!("runtime-{}", G::NAME),
            title: format!("Time for one move: {}, {}", G::TITLE, G::describe(size)),
            findings: by_strategy().filter_map(|rows| finding::<G>(rows, &shown_limit)).collect(),
            data: data(rows),
            table: table(rows),
            word_columns: 1,
            panels: vec![Panel {
                x: (format!("Number of {}", G::EMPTY), Scale::Steps),
                y: ("Median time for one move (log scale)".to_owned(), Scale::Seconds),
                series: by_strategy().map(series).collect(),
                notes: vec![
                    "Bars span the middle half.".to_owned(),
                    "Each line ends at its first".to_owned(),
                    format!("timeout ({shown_limit})."),
                ],
            }],
            method: format!(
                "Every strategy searches to the end of the game and returns a best move. `minimax` and `alphabeta` are \
                 the textbook searches, `deepening` adds iterative deepening, move ordering and a transposition table, \
                 and `solver` is the exact solver. Empty counts the {}. {} {} The limit is {shown_limit} a move, and a \
                 strategy with a timeout is not tried on larger counts. {}",
                G::EMPTY,
                positions::METHOD,
                stopwatch::METHOD,
                summary::METHOD,
            ),
            command: format!(
                "runtime {} {}x{} --samples {samples} --max-empty {max_empty} --time {} --seed {seed}",
                G::NAME,
                size.0,
                size.1,
                limit.as_secs_f64(),
            ),
            seed: Some(seed),
        }
    }
}

fn finding<G: Measured>(rows: &[Row], limit: &str) -> Option<String> {
    let handled: Vec<&Row> = rows.iter().filter(|row| row.summary.timeouts == 0).collect();
    let (last, earlier) = (handled.last()?, handled[handled.len().saturating_sub(GROWTH_STEPS + 1)]);
    let most = if handled.len() == rows.len() { ", the most tried" } else { "" };
    let reach = format!(
        "`{}` answers every position within {limit} up to {} {}{most}.",
        last.strategy,
        last.empty,
        G::EMPTY
    );
    let ratio = last.summary.seconds.median.value / earlier.summary.seconds.median.value;
    Some(match last.empty - earlier.empty {
        0 => reach,
        steps => {
            let growth = ratio.powf(1.0 / steps as f64);
            format!(
                "{reach} From {}, each one more multiplies its median time by {growth:.1}.",
                earlier.empty
            )
        }
    })
}

fn series(rows: &[Row]) -> Series {
    let point = |Row { empty, summary: Summary { seconds, .. }, .. }: &Row| {
        let bar = seconds.lower_quartile.exact().zip(seconds.upper_quartile.exact());
        Some(Point { x: *empty as f64, y: seconds.median.exact()?, bar })
    };
    Series { name: rows[0].strategy.to_owned(), points: rows.iter().filter_map(point).collect() }
}

fn data(rows: &[Row]) -> Sheet {
    let row = |row: &Row| {
        let Summary { measurements, timeouts, seconds, nodes } = row.summary;
        [
            ("strategy", row.strategy.to_owned()),
            ("empty", row.empty.to_string()),
            ("measurements", measurements.to_string()),
            ("timeouts", timeouts.to_string()),
            ("median_seconds", seconds.median.as_seconds()),
            ("mean_seconds", seconds.mean.as_seconds()),
            ("stdev_seconds", seconds.standard_deviation.as_seconds()),
            ("min_seconds", seconds.least.as_seconds()),
            ("q1_seconds", seconds.lower_quartile.as_seconds()),
            ("q3_seconds", seconds.upper_quartile.as_seconds()),
            ("max_seconds", seconds.most.as_seconds()),
            ("median_nodes", nodes.median.as_number()),
            ("mean_nodes", nodes.mean.as_number()),
        ]
    };
    Sheet::new(rows.iter().map(row))
}

fn table(rows: &[Row]) -> Sheet {
    let row = |row: &Row| {
        let Summary { measurements, timeouts, seconds, nodes } = row.summary;
        [
            ("Strategy", row.strategy.to_owned()),
            ("Empty", row.empty.to_string()),
            ("Measurements", measurements.to_string()),
            ("Timeouts", timeouts.to_string()),
            ("Median time", seconds.median.as_time()),
            ("Mean", seconds.mean.as_time()),
            ("Std. dev.", seconds.standard_deviation.as_time()),
            ("Longest", seconds.most.as_time()),
            ("Median nodes", nodes.median.as_count()),
        ]
    };
    Sheet::new(rows.iter().map(row))
}
