//! The progress of a long solve, on standard error.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::effort::Effort;
use crate::cli::napkin::bars::status_line;
use crate::cli::output::remark;
use crate::text::signed;
use crate::{Monitor, Progress};

/// A solve that ends sooner shows nothing.
const TICK: Duration = Duration::from_millis(400);
/// The gaps between the lines of a log double from the first to the last of these.
const GAPS: (Duration, Duration) = (Duration::from_secs(5), Duration::from_secs(600));

/// A status line on a terminal, and otherwise a line now and then. One thread serves a whole batch.
pub struct Status(Arc<Mutex<Option<Running>>>);

struct Running {
    start: Instant,
    /// Of the runs before this one.
    earlier: Effort,
    /// When a log gets its next line, from the start.
    due: Duration,
    line: Option<ProgressBar>,
}

impl Status {
    pub fn of(monitor: &Monitor) -> Self {
        let status = Self(Arc::default());
        let (shared, monitor) = (Arc::downgrade(&status.0), monitor.clone());
        // Without the thread the solve only goes unwatched.
        let _ = thread::Builder::new().spawn(move || {
            while let Some(status) = shared.upgrade().map(Self) {
                status.running().iter_mut().for_each(|running| running.show(&monitor));
                thread::sleep(TICK);
            }
        });
        status
    }

    /// Runs a solve that reports to the monitor.
    pub fn during<T>(&self, earlier: Effort, solve: impl FnOnce() -> T) -> T {
        *self.running() = Some(Running { start: Instant::now(), earlier, due: GAPS.0, line: None });
        let result = solve();
        if let Some(Running { line: Some(line), .. }) = self.running().take() {
            line.finish_and_clear();
        }
        result
    }

    fn running(&self) -> MutexGuard<'_, Option<Running>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Running {
    fn show(&mut self, monitor: &Monitor) {
        let time = self.start.elapsed();
        let text = describe(monitor.progress(), time, self.earlier);
        if time >= TICK && io::stderr().is_terminal() {
            self.line.get_or_insert_with(status_line).set_message(text);
        } else if self.takes_line(time) {
            remark(text);
        }
    }

    fn takes_line(&mut self, time: Duration) -> bool {
        let is_due = time >= self.due;
        if is_due {
            self.due = time + time.min(GAPS.1);
        }
        is_due
    }
}

fn describe(Progress { nodes, bounds }: Progress, time: Duration, earlier: Effort) -> String {
    let bounds = match bounds.map(|(lower, upper)| [lower, upper].map(|bound| signed(bound.into(), 0))) {
        None => "Solving".to_owned(),
        Some([lower, upper]) if lower == upper => format!("Value {lower}, looking at moves"),
        Some([lower, upper]) => format!("Value from {lower} to {upper}"),
    };
    let (effort, speed) = (Effort { nodes, time }, nodes as f64 / time.as_secs_f64() / 1e6);
    let total = if earlier.nodes > 0 { format!(" | in all {}", earlier + effort) } else { String::new() };
    format!("{bounds} | {effort} | {speed:.1} M/s{total}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_gets_lines_at_growing_gaps() {
        let mut running =
            Running { start: Instant::now(), earlier: Effort::default(), due: GAPS.0, line: None };
        let times =
            Vec::from_iter((0..2000).filter(|&seconds| running.takes_line(Duration::from_secs(seconds))));
        assert_eq!(times, [5, 10, 20, 40, 80, 160, 320, 640, 1240, 1840]);
    }

    #[test]
    fn a_line_has_the_bounds_and_the_effort_of_all_runs() {
        let progress = Progress { nodes: 30_000_000, bounds: Some((0, 20)) };
        assert_eq!(
            describe(progress, Duration::from_secs(20), Effort { nodes: 7, time: Duration::from_secs(3600) }),
            "Value from 0 to +20 | 30,000,000 nodes in 20.0 s | 1.5 M/s | in all 30,000,007 nodes in 1h 20s"
        );
    }
}
