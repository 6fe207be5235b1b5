//! Following a search, and cancelling it, from another thread.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, PoisonError};

use super::rules::MoveId;

/// A handle on the searches that are given it through [`Limits::monitor`](crate::Limits::monitor).
/// Clones share their state, so one can go to another thread.
///
/// ```
/// use napkin::{Engine, Limits, Monitor, dots};
///
/// let (monitor, board) = (Monitor::new(), "9x9".parse::<dots::Position>()?);
/// let (mut engine, limits) = (Engine::new(1, 64)?, Limits::none().monitor(&monitor));
/// let solving = std::thread::spawn(move || engine.solve(&board, &limits));
/// while monitor.progress().nodes < 1000 {
///     std::thread::yield_now();
/// }
/// monitor.cancel();
/// let solution = solving.join().unwrap();
/// assert!(solution.best.is_some() && solution.value.exact().is_none());
/// # Ok::<(), napkin::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Monitor {
    pub(crate) cancelled: Arc<AtomicBool>,
    figures: Arc<Figures>,
}

#[derive(Debug, Default)]
struct Figures {
    nodes: AtomicU64,
    bounds: Mutex<Option<(i32, i32)>>,
    /// `None` unless it is wanted.
    trace: Option<Mutex<Trace>>,
}

/// What a search of estimates saw.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// Of the longest line that it followed.
    pub plies: u32,
    /// The play that it expects, as far as its table tells.
    pub line: Vec<MoveId>,
}

/// How far the latest search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The nodes so far. While the search runs, this can be some thousands a thread ahead.
    pub nodes: u64,
    /// The least and the most that the value is proven to be, once an exact solve has begun.
    pub bounds: Option<(i32, i32)>,
}

impl Monitor {
    /// A monitor that has seen no search.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops its searches as a limit would, now and from now on. A solve takes a tenth of a second
    /// more, to find a move.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// The figures of the search that started last.
    pub fn progress(&self) -> Progress {
        let bounds = *self.figures.bounds.lock().unwrap_or_else(PoisonError::into_inner);
        Progress { nodes: self.figures.nodes.load(Relaxed), bounds }
    }

    pub(crate) fn tracing() -> Self {
        Self {
            figures: Arc::new(Figures { trace: Some(Mutex::default()), ..Figures::default() }),
            ..Self::new()
        }
    }

    pub(crate) fn trace(&self) -> Trace {
        self.figures.trace.as_ref().and_then(|trace| Some(trace.lock().ok()?.clone())).unwrap_or_default()
    }

    pub(super) fn report_trace(&self, trace: impl FnOnce() -> Trace) {
        if let Some(Ok(mut kept)) = self.figures.trace.as_ref().map(Mutex::lock) {
            *kept = trace();
        }
    }

    pub(super) fn restart(&self) {
        self.figures.nodes.store(0, Relaxed);
        self.report_bounds(None);
    }

    pub(super) fn report_nodes(&self, nodes: u64) {
        self.figures.nodes.store(nodes, Relaxed);
    }

    pub(super) fn report_bounds(&self, bounds: Option<(i32, i32)>) {
        *self.figures.bounds.lock().unwrap_or_else(PoisonError::into_inner) = bounds;
    }
}
