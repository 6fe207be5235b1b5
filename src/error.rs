//! The one error type.

use std::fmt;

/// Why an input or a request was refused, in words for the person who gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// Names the line, argument or file at fault.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }

    /// `found` is the user's own text.
    pub(crate) fn unexpected(found: &str, expected: impl fmt::Display) -> Self {
        Self(format!("found {}, expected {expected}", quoted(found)))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// What U+FFFD stands for in decoded text.
pub(crate) const NOT_TEXT: &str = "bytes that are neither UTF-8 nor UTF-16";

/// Users' text made fit for a message: short, and with no control characters for a terminal to obey.
pub(crate) fn quoted(text: &str) -> String {
    quoted_up_to(text, 40)
}

pub(crate) fn quoted_up_to(text: &str, characters: usize) -> String {
    if text.is_empty() {
        return "nothing".to_owned();
    }
    let start: String = text.chars().take(characters).collect();
    let cut = if start.len() < text.len() { "..." } else { "" };
    match start.contains(char::REPLACEMENT_CHARACTER) {
        true => format!("{start:?}{cut} (with {NOT_TEXT})"),
        false => format!("{start:?}{cut}"),
    }
}
