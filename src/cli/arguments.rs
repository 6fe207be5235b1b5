//! Kinds of argument that several commands take.

use std::time::Duration;

use crate::search::threads::MAX_THREADS;
use crate::{Error, Limits, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Which {
    Sos,
    Dots,
}

pub fn count(text: &str) -> Result<u64, Error> {
    text::whole_number(text, "a count")
}

pub fn threads(text: &str) -> Result<usize, Error> {
    let threads = text.parse().ok().filter(|threads| (1..=MAX_THREADS).contains(threads));
    threads.ok_or_else(|| Error::unexpected(text, format!("a count of threads from 1 to {MAX_THREADS}")))
}

pub fn megabytes(text: &str) -> Result<usize, Error> {
    text.parse()
        .ok()
        .filter(|&size| size > 0)
        .ok_or_else(|| Error::unexpected(text, "a number of megabytes, 1 or more"))
}

/// Limits that leave a little of the time for starting up and printing.
pub fn limits(nodes: Option<u64>, time: Option<Duration>) -> Limits {
    let time = time.map(|time| time - (time / 12).min(Duration::from_millis(250)));
    Limits { nodes, time, ..Limits::none() }
}
