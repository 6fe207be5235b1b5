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

/// Megabytes, unless a unit follows. As in Slurm, each unit is 1,024 of the one before.
pub fn megabytes(text: &str) -> Result<usize, Error> {
    let number = text.trim_end_matches(|symbol: char| symbol.is_ascii_alphabetic());
    let unit = match text[number.len()..].to_ascii_uppercase().as_str() {
        "" | "M" | "MB" | "MIB" => Some(1.0),
        "G" | "GB" | "GIB" => Some(1024.0),
        "T" | "TB" | "TIB" => Some(1024.0 * 1024.0),
        _ => None,
    };
    let size = number.trim_end().parse::<f64>().ok().zip(unit).map(|(number, unit)| number * unit);
    let size = size.filter(|size| (1.0..=usize::MAX as f64).contains(size)).map(|size| size as usize);
    size.ok_or_else(|| Error::unexpected(text, "a number of megabytes, 1 or more, or a size such as 64G"))
}

/// Limits that leave a little of the time for starting up and printing.
pub fn limits(nodes: Option<u64>, time: Option<Duration>) -> Limits {
    let time = time.map(|time| time - (time / 12).min(Duration::from_millis(250)));
    Limits { nodes, time, ..Limits::none() }
}
