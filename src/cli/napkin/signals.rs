//! Ctrl-C, `kill`, a closed terminal and a scheduler's warnings, as requests to wind up.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::Monitor;

/// The number of the last signal, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// A monitor that the signals cancel. None of them ends the process outright, however often it comes:
/// `timeout` sends each twice, and a tournament's programs would be left running.
pub fn monitor() -> Monitor {
    let monitor = Monitor::new();
    for signal in [SIGINT, SIGTERM].into_iter().chain(of_unix()) {
        // Without a handler the signal still ends the process, only without a last answer.
        let _ = flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)
            .and_then(|_| flag::register(signal, Arc::clone(&monitor.cancelled)));
    }
    monitor
}

/// Makes a write past the limit on a file's size fail, as on a full disk, instead of ending the process.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// Lets a failure set the exit status, where a signal would pass for an orderly stop.
pub fn forget() {
    RECEIVED.store(0, Relaxed);
}

/// Dies of the signal that was put off, since a shell stops its loop only for a command that did.
pub fn pass_on() {
    let signal = RECEIVED.load(Relaxed);
    if signal != 0 && std::process::id() == 1 {
        // A container's first process cannot die of a signal, so it exits as a shell would report that.
        std::process::exit(128 + signal as i32);
    } else if signal != 0 && cfg!(unix) {
        let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
}

/// The warnings of schedulers, and SIGHUP unless `nohup` asked for it to be ignored.
#[cfg(unix)]
fn of_unix() -> impl Iterator<Item = i32> {
    // SAFETY: ignoring a signal runs no code of ours. The caller installs the handler next.
    let before = unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let hang_up = (before != libc::SIG_IGN).then_some(libc::SIGHUP);
    [libc::SIGUSR1, libc::SIGUSR2, libc::SIGXCPU].into_iter().chain(hang_up)
}

#[cfg(not(unix))]
fn of_unix() -> Option<i32> {
    None
}
