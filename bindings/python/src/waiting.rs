//! Waiting for a search without the interpreter's lock, and stopping it on Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::thread;
use std::time::Duration;

use napkin::Monitor;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

const LOOK_EVERY: Duration = Duration::from_millis(50);

/// Python runs signal handlers only on its main thread, so the search gets another.
pub fn interruptibly<T: Send>(py: Python<'_>, search: impl FnOnce(&Monitor) -> T + Send) -> PyResult<T> {
    py.detach(|| {
        let (monitor, (running, ended)) = (&Monitor::new(), mpsc::channel::<()>());
        thread::scope(|scope| {
            let work = move || {
                let _running = running;
                search(monitor)
            };
            let searching = thread::Builder::new().spawn_scoped(scope, work)?;
            while ended.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| monitor.cancel())?;
            }
            Ok(searching.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}

/// Waiting for another thread's search could not be interrupted, so it is refused.
pub fn alone<T>(shared: &Mutex<T>) -> PyResult<MutexGuard<'_, T>> {
    match shared.try_lock() {
        Ok(guard) => Ok(guard),
        Err(TryLockError::Poisoned(_)) => {
            Err(PyRuntimeError::new_err("an earlier search failed; make a new engine"))
        }
        Err(TryLockError::WouldBlock) => Err(PyRuntimeError::new_err(
            "another thread is searching with this engine; give each thread its own",
        )),
    }
}
