//! Games or checks, several at once.

use std::sync::{Mutex, mpsc};
use std::thread;

use crate::arena::halt::Halt;
use crate::{Error, Monitor};

/// The search for an unsaved SOS turn recurses once for each blank square.
const STACK_BYTES: usize = 16 << 20;
/// Results that may wait while earlier ones are being saved.
const BACKLOG: usize = 1024;

/// Hands the results to `keep` as they come, several together if it falls behind. After an interruption
/// or a failure it returns early, with no program left running.
pub fn in_parallel<T, R: Send>(
    tasks: impl Iterator<Item = T> + Send,
    jobs: usize,
    monitor: &Monitor,
    work: impl Fn(T) -> Result<R, Halt> + Sync,
    mut keep: impl FnMut(Vec<R>) -> Result<(), Error>,
) -> Result<(), Error> {
    let tasks = Mutex::new(tasks);
    let next = || tasks.lock().ok()?.next().filter(|_| !monitor.is_cancelled());
    thread::scope(|scope| {
        let (sender, finished) = mpsc::sync_channel(BACKLOG);
        let started = (0..jobs).try_for_each(|_| {
            let (sender, next, work) = (sender.clone(), &next, &work);
            let job = move || while next().is_some_and(|task| sender.send(work(task)).is_ok()) {};
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, job).map(drop)
        });
        drop(sender);
        let started = started.map_err(|cause| Error::new(format!("cannot run {jobs} jobs: {cause}")));
        let outcome = started.and_then(|()| {
            finished.iter().try_for_each(|first| {
                let (mut results, mut outcome) = (Vec::new(), Ok(()));
                for result in [first].into_iter().chain(finished.try_iter().take(BACKLOG)) {
                    match result {
                        Ok(result) => results.push(result),
                        Err(Halt::Interrupted) => {}
                        Err(Halt::Failed(fault)) => outcome = outcome.and(Err(fault)),
                    }
                }
                keep(results).and(outcome)
            })
        });
        outcome.inspect_err(|_| monitor.cancel())
    })
}
