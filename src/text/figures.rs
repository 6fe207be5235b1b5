//! Figures and names for people to read.

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 node`, `1,000 nodes`.
pub fn counted(number: u64, singular: &str) -> String {
    let ending = match number {
        1 => "",
        _ if singular.ends_with('x') => "es",
        _ => "s",
    };
    format!("{} {singular}{ending}", grouped(number))
}

pub fn in_plies(plies: u32) -> String {
    format!("{plies} {}", if plies == 1 { "ply" } else { "plies" })
}

/// Three significant digits and a unit: `1.25 ms`.
pub fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "us")];
    let (scale, unit) =
        units.into_iter().find(|(scale, _)| seconds >= 0.9995 * scale).unwrap_or((1e-9, "ns"));
    let amount = seconds / scale;
    let decimals = [99.95, 9.995].iter().filter(|&&bound| amount < bound).count();
    format!("{amount:.decimals$} {unit}")
}

/// With its sign, unless it rounds to zero.
pub fn signed(number: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", number.abs());
    match digits.chars().all(|symbol| symbol == '0' || symbol == '.') {
        true => digits,
        false => format!("{}{digits}", if number < 0.0 { '-' } else { '+' }),
    }
}

/// Control characters, line separators, and the marks that turn the direction of the text around them.
pub fn steers_text(symbol: char) -> bool {
    symbol.is_control()
        || matches!(symbol, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text from a file, with nothing for a terminal to obey.
pub fn printable(text: &str) -> String {
    let shown =
        |symbol: char| if steers_text(symbol) { symbol.escape_debug().to_string() } else { symbol.into() };
    text.chars().map(shown).collect()
}
