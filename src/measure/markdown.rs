//! Users' text within Markdown, and paragraphs in lines.

use crate::text::printable;

pub fn escaped(text: &str) -> String {
    let escape = |symbol: char| format!("{}{symbol}", if symbol.is_ascii_punctuation() { "\\" } else { "" });
    printable(text).chars().map(escape).collect()
}

/// Between more backticks than it holds in a row.
pub fn code(text: &str) -> String {
    let longest = text.split(|symbol| symbol != '`').map(str::len).max().unwrap_or(0);
    let (fence, space) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{space}{}{space}{fence}", printable(text))
}

/// Lines of at most `width` bytes, unless a word is longer.
pub fn wrapped(paragraph: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < width) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}
