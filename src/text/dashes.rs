//! What word processors and web pages make of a hyphen.

/// Hyphens and minus signs, each of which stands for one `-`.
const HYPHENS: [char; 7] = ['-', '\u{2010}', '\u{2011}', '\u{2012}', '\u{2212}', '\u{fe63}', '\u{ff0d}'];

/// Whether it is a dash that an editor may have made of one hyphen, or of several.
pub fn is_long_dash(symbol: char) -> bool {
    ['\u{2013}', '\u{2014}', '\u{2015}'].contains(&symbol)
}

pub fn is_dash(symbol: char) -> bool {
    HYPHENS.contains(&symbol) || is_long_dash(symbol)
}
