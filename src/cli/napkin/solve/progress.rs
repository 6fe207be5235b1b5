//! The status line of a long solve.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::cli::napkin::bars::status_line;
use crate::text::counted;
use crate::{Monitor, Progress};

/// A solve that ends sooner shows nothing.
const TICK: Duration = Duration::from_millis(400);

/// Runs a solve that reports to `monitor`, and shows its progress if standard error is a terminal.
pub fn shown_during<T>(monitor: &Monitor, solve: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return solve();
    }
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let (start, line) = (Instant::now(), status_line());
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                line.set_message(status(monitor, start.elapsed()));
            }
            line.finish_and_clear();
        });
        let result = solve();
        drop(running);
        result
    })
}

fn status(monitor: &Monitor, time: Duration) -> String {
    let Progress { nodes, bounds } = monitor.progress();
    let bounds = match bounds {
        None => "Solving".to_owned(),
        Some((lower, upper)) if lower == upper => format!("Value {lower:+}, looking at moves"),
        Some((lower, upper)) => format!("Value from {lower:+} to {upper:+}"),
    };
    let seconds = time.as_secs_f64();
    format!(
        "{bounds} | {} | {:.1} M/s | {seconds:.0} s",
        counted(nodes, "node"),
        nodes as f64 / seconds / 1e6
    )
}
