//! The threads that a search runs on.

use std::sync::{Arc, Mutex};
use std::{process, thread};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::lock;

/// Room for a recursion as deep as the largest board. Untouched stack costs no memory.
pub const STACK_BYTES: usize = 64 << 20;

/// Searches this shallow fit any thread's stack.
const SHALLOW: u32 = 32;

/// More threads than this only cost memory.
pub const MAX_THREADS: usize = 1024;

/// The cores that this process may use.
pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// The calling thread and its helpers, which start when they are first needed.
#[derive(Debug)]
pub struct Threads {
    count: usize,
    helpers: Mutex<Option<Arc<Helpers>>>,
    /// To simulate many cores: this many workers on each thread, which advance a node at a time.
    pub lockstep: Option<usize>,
}

/// A pool, and the process that started it. A fork has the pool, but none of its threads.
#[derive(Debug)]
struct Helpers(Option<ThreadPool>, u32);

impl Drop for Helpers {
    fn drop(&mut self) {
        if self.1 != process::id() {
            // Ending it could wait for a lock that one of those threads held.
            std::mem::forget(self.0.take());
        }
    }
}

impl Threads {
    pub fn new(count: usize) -> Self {
        Self { count: count.clamp(1, MAX_THREADS), helpers: Mutex::default(), lockstep: None }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Runs `work` on every thread at once. If the system refuses helpers, the caller works alone.
    pub fn run(&self, work: &(dyn Fn() + Sync)) {
        // This keeps the pool out of the download.
        if cfg!(target_family = "wasm") || self.count == 1 {
            return work();
        }
        let mut kept = lock(&self.helpers);
        kept.take_if(|helpers| helpers.1 != process::id());
        let start =
            || ThreadPoolBuilder::new().num_threads(self.count - 1).stack_size(STACK_BYTES).build().ok();
        let helpers = Arc::clone(kept.get_or_insert_with(|| Helpers(start(), process::id()).into()));
        drop(kept);
        match &helpers.0 {
            None => work(),
            Some(helpers) => helpers.in_place_scope(|scope| {
                scope.spawn_broadcast(|_, _| work());
                work();
            }),
        }
    }
}

/// Runs `job` on a thread of its own during `work`, or after it if there is no such thread.
pub fn alongside<T>(job: &mut (dyn FnMut() + Send), work: impl FnOnce() -> T) -> T {
    let (has_run, result) = thread::scope(|scope| {
        (
            !cfg!(target_family = "wasm") && thread::Builder::new().spawn_scoped(scope, &mut *job).is_ok(),
            work(),
        )
    });
    if !has_run {
        job();
    }
    result
}

/// Runs a search that may recurse `depth` moves deep on a stack that can hold it.
pub fn with_stack_for<T: Send>(depth: u32, search: impl FnOnce() -> T + Send) -> T {
    let (mut search, mut result) = (Some(search), None);
    run_with_stack_for(depth, &mut || result = search.take().map(|search| search()));
    result.expect("the search ran once")
}

/// Not generic, so that starting a thread is compiled once.
fn run_with_stack_for(depth: u32, search: &mut (dyn FnMut() + Send)) {
    if depth <= SHALLOW || cfg!(target_family = "wasm") {
        return search();
    }
    let outcome = thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        builder.spawn_scoped(scope, &mut *search).map(|handle| handle.join())
    });
    match outcome {
        Ok(Ok(())) => {}
        Ok(Err(panic)) => std::panic::resume_unwind(panic),
        Err(_no_thread) => search(),
    }
}
