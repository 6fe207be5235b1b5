//! Who wins the empty board?

mod published;

use std::time::{Duration, Instant};

use published::{PUBLISHED, Published, SOURCES};

use super::document::Report;
use super::measured::{Measured, Size};
use super::plot::{Panel, Point, Series};
use super::recorder::Recorder;
use super::scale::Scale;
use super::stopwatch::{self, Stopwatch};
use super::summary::Summary;
use crate::Monitor;
use crate::arena::Halt;
use crate::formats::spreadsheet::Sheet;
use crate::text::{counted, duration, signed};
use crate::{Detail, Error, Solver};

/// A board is solved again, for a steadier time, until this share of the limit is spent.
const REPEAT_SHARE: f64 = 0.05;
const MOVES_SHOWN: usize = 6;

pub struct Solved {
    /// No board has more rows or columns than this one, if it is given.
    pub largest: Option<Size>,
    pub samples: usize,
    pub max_empty: usize,
    pub limit: Duration,
}

struct Row {
    size: Size,
    empty: usize,
    summary: Summary,
    /// `None` after a timeout.
    answer: Option<Answer>,
}

struct Answer {
    value: i32,
    best_moves: Vec<String>,
    /// Otherwise only one best move is known.
    has_all_best: bool,
    legal_moves: usize,
}

impl Solved {
    pub fn measure<G: Measured>(
        self,
        solver: &mut Solver,
        recorder: &mut dyn Recorder,
        monitor: &Monitor,
    ) -> Result<Report, Halt> {
        let stopwatch = Stopwatch { limit: self.limit, monitor };
        let (sizes, mut rows) = (self.sizes::<G>(), Vec::<Row>::new());
        if sizes.is_empty() {
            return Err(Error::new(format!("no board has at most {} {}", self.max_empty, G::EMPTY)).into());
        }
        for (done, &size) in sizes.iter().enumerate() {
            if rows.iter().any(|row| row.answer.is_none() && row.size.0 <= size.0 && row.size.1 <= size.1) {
                continue;
            }
            recorder.progress(done, sizes.len(), &G::describe(size));
            rows.push(self.solve::<G>(size, &stopwatch, solver)?);
            recorder.save(&self.report::<G>(&rows))?;
        }
        if let Some((row, known)) =
            comparisons::<G>(&rows).find(|(row, known)| row.value() != Some(known.value))
        {
            let board = G::describe(row.size);
            return Err(Error::new(format!(
                "the value of {board} is not that of {}; see the table",
                known.source
            ))
            .into());
        }
        Ok(self.report::<G>(&rows))
    }

    /// A board and its transpose are one game, so no size has more rows than columns.
    fn sizes<G: Measured>(&self) -> Vec<Size> {
        let (one, other) = self.largest.unwrap_or((usize::MAX, usize::MAX));
        let fits = |&size: &Size| {
            size.0 <= one.min(other)
                && size.1 <= one.max(other)
                && G::empty(size).is_ok_and(|board| board.moves_left() <= self.max_empty)
        };
        let heights = (G::SHORTEST_SIDE..).take_while(|&rows| fits(&(rows, rows)));
        heights.flat_map(|rows| (rows..).map(move |columns| (rows, columns)).take_while(fits)).collect()
    }

    fn solve<G: Measured>(
        &self,
        size: Size,
        stopwatch: &Stopwatch<'_>,
        solver: &mut Solver,
    ) -> Result<Row, Halt> {
        let (board, start) = (G::empty(size)?, Instant::now());
        let mut samples = vec![stopwatch.solve(&board, solver)?];
        while samples.len() < self.samples && start.elapsed() < self.limit.mul_f64(REPEAT_SHARE) {
            samples.push(stopwatch.solve(&board, solver)?);
        }
        let mut row = Row { size, empty: board.moves_left(), summary: Summary::of(&samples), answer: None };
        if let Some((best, value)) = samples[0].answer {
            let (all, _) = stopwatch
                .within_limit(|limits| solver.analyse(&board, limits, Detail::default().all_moves()))?;
            let has_all_best = all.moves.iter().all(|(_, worth)| worth.lower == value || worth.upper < value);
            let proven =
                all.moves.iter().filter(|(mv, worth)| *mv == best || has_all_best && worth.lower == value);
            let best_moves = proven.map(|(mv, _)| mv.to_string()).collect();
            row.answer = Some(Answer { value, best_moves, has_all_best, legal_moves: all.moves.len() });
        }
        Ok(row)
    }

    fn report<G: Measured>(&self, rows: &[Row]) -> Report {
        let Self { largest, samples, max_empty, limit } = *self;
        let shown_limit = duration(limit.as_secs_f64());
        let sources = PUBLISHED.iter().any(|known| known.game == G::NAME).then_some(SOURCES);
        Report {
            name: format!("solved-{}", G::NAME),
            title: format!("Who wins the empty board: {}", G::TITLE),
            findings: findings::<G>(rows, &shown_limit),
            data: data::<G>(rows),
            table: table::<G>(rows),
            word_columns: 4,
            panels: vec![
                winners::<G>(rows, &shown_limit),
                Panel {
                    x: (format!("Number of {}", G::EMPTY), Scale::Steps),
                    y: ("Time to solve (log scale)".to_owned(), Scale::Seconds),
                    series: rows
                        .chunk_by(|one, other| one.size.0 == other.size.0)
                        .filter_map(series)
                        .collect(),
                    has_lines: true,
                    notes: vec![format!("Boards that timed out ({shown_limit}) are not shown.")],
                },
            ],
            method: format!(
                "The value is the first player's points minus the second's, with best play by both, as proven by the \
                 exact solver. Boards have at most {max_empty} {} and no more rows than columns, since turning a board \
                 changes nothing. The nodes and the median time are for the value and one best move. A board that \
                 passes {shown_limit} is shown as timed out, with `>` before what it had spent, and no board that \
                 contains it is tried. A second search, with the same limit, values every first move; if it times \
                 out, one best move is given. A board is solved up to {}, until {} is spent. {} {}",
                G::EMPTY,
                counted(samples as u64, "time"),
                duration(limit.as_secs_f64() * REPEAT_SHARE),
                stopwatch::method::<G>(),
                sources.unwrap_or("No published values are listed for this game."),
            ),
            command: format!(
                "solved {}{} --samples {samples} --max-empty {max_empty} --time {}",
                G::NAME,
                largest.map_or(String::new(), |(rows, columns)| format!(" {rows}x{columns}")),
                limit.as_secs_f64(),
            ),
            seed: None,
        }
    }
}

impl Row {
    fn value(&self) -> Option<i32> {
        self.answer.as_ref().map(|answer| answer.value)
    }

    fn published<G: Measured>(&self) -> Option<&'static Published> {
        PUBLISHED.iter().find(|known| known.game == G::NAME && known.size == self.size)
    }
}

impl Answer {
    fn describe_moves(&self) -> String {
        let shown = self.best_moves[..self.best_moves.len().min(MOVES_SHOWN)].join(" ");
        match self.best_moves.len() {
            _ if !self.has_all_best => format!("{shown} and perhaps others"),
            count if count == self.legal_moves => "any".to_owned(),
            count if count > MOVES_SHOWN => format!("{shown} and {} more", count - MOVES_SHOWN),
            _ => shown,
        }
    }
}

/// The solved boards that have a published value.
fn comparisons<G: Measured>(rows: &[Row]) -> impl Iterator<Item = (&Row, &'static Published)> {
    rows.iter().filter(|row| row.answer.is_some()).filter_map(|row| Some((row, row.published::<G>()?)))
}

fn findings<G: Measured>(rows: &[Row], limit: &str) -> Vec<String> {
    let [wins, draws, losses] =
        [1, 0, -1].map(|sign| rows.iter().filter(|row| row.value().map(i32::signum) == Some(sign)).count());
    let solved = counted((wins + draws + losses) as u64, "board");
    let mut findings = vec![format!(
        "Of {solved} solved within {limit}, the first player wins {wins}, draws {draws} and loses {losses}."
    )];
    let compared = comparisons::<G>(rows).count();
    if compared > 0 {
        let agreed = comparisons::<G>(rows).filter(|(row, known)| row.value() == Some(known.value)).count();
        findings.push(format!(
            "Our value agrees with the published one on {agreed} of {}.",
            counted(compared as u64, "board")
        ));
    }
    let untried = |known: &&Published| known.game == G::NAME && rows.iter().all(|row| row.size != known.size);
    findings.extend(
        PUBLISHED.iter().filter(untried).map(|known| {
            format!("Not tried here: {}, published as {}.", G::describe(known.size), cited(known))
        }),
    );
    findings
}

fn cited(known: &Published) -> String {
    format!("{} ({})", signed(known.value.into(), 0), known.source)
}

/// A mark for each board, by who wins it.
fn winners<G: Measured>(rows: &[Row], limit: &str) -> Panel {
    let outcomes = [
        ("The first player wins".to_owned(), Some(1)),
        ("The second player wins".to_owned(), Some(-1)),
        ("A draw".to_owned(), Some(0)),
        (format!("Not solved in {limit}"), None),
    ];
    let series = outcomes.map(|(name, sign)| {
        let boards = rows.iter().filter(|row| row.value().map(i32::signum) == sign);
        let points = boards.map(|row| Point { x: row.size.1 as f64, y: row.size.0 as f64, bar: None });
        Series { name, points: points.collect() }
    });
    Panel {
        x: (format!("Columns of {}", G::UNIT), Scale::Steps),
        y: (format!("Rows of {}", G::UNIT), Scale::Steps),
        series: series.into(),
        has_lines: false,
        notes: vec!["With best play by both.".to_owned()],
    }
}

fn series(rows: &[Row]) -> Option<Series> {
    let point =
        |row: &Row| Some(Point { x: row.empty as f64, y: row.summary.seconds.median.exact()?, bar: None });
    let points: Vec<Point> = rows.iter().filter_map(point).collect();
    (!points.is_empty()).then(|| Series { name: format!("{}xN", rows[0].size.0), points })
}

fn data<G: Measured>(rows: &[Row]) -> Sheet {
    let row = |row: &Row| {
        let of_answer = |cell: fn(&Answer) -> String| row.answer.as_ref().map_or(String::new(), cell);
        let of_published = |cell: fn(&Published) -> String| row.published::<G>().map_or(String::new(), cell);
        [
            ("size", format!("{}x{}", row.size.0, row.size.1)),
            ("empty", row.empty.to_string()),
            ("value", of_answer(|answer| answer.value.to_string())),
            ("best_moves", of_answer(|answer| answer.best_moves.join(" "))),
            ("has_all_best_moves", of_answer(|answer| answer.has_all_best.to_string())),
            ("measurements", row.summary.measurements.to_string()),
            ("timeouts", row.summary.timeouts.to_string()),
            ("nodes", row.summary.nodes.median.as_number()),
            ("median_seconds", row.summary.seconds.median.as_seconds()),
            ("published_value", of_published(|known| known.value.to_string())),
            ("source", of_published(|known| known.source.to_owned())),
        ]
    };
    Sheet::new(rows.iter().map(row))
}

fn table<G: Measured>(rows: &[Row]) -> Sheet {
    let row = |row: &Row| {
        [
            ("Board", G::describe(row.size)),
            ("Value", row.value().map_or("timed out".to_owned(), |value| signed(value.into(), 0))),
            ("Published", row.published::<G>().map_or(String::new(), cited)),
            ("Best first moves", row.answer.as_ref().map_or(String::new(), Answer::describe_moves)),
            ("Nodes", row.summary.nodes.median.as_count()),
            ("Time", row.summary.seconds.median.as_time()),
            ("Measurements", row.summary.measurements.to_string()),
        ]
    };
    Sheet::new(rows.iter().map(row))
}
