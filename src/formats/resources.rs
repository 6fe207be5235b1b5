//! Threads and memory, as users ask for them.

use crate::Error;
pub use crate::search::runtime::memory::default_megabytes;
use crate::search::runtime::threads::MAX_THREADS;
pub use crate::search::runtime::threads::all_cores;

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
