//! Progress on standard error.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar on standard error, hidden unless that is a terminal. Its message follows the count.
pub fn progress_bar(steps: u64) -> ProgressBar {
    styled(ProgressBar::new(steps), "{bar:30} {pos}/{len} {elapsed} {wide_msg}")
}

/// A status line on standard error, hidden unless that is a terminal.
pub fn status_line() -> ProgressBar {
    styled(ProgressBar::no_length(), "{wide_msg}")
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    bar.with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()))
}
