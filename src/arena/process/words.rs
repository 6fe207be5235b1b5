//! A command split into words, as typed or as pasted from a word processor.
//!
//! A shell's rules would not do: they drop the backslashes of a Windows path, and an argument such as `#1`.

use crate::Error;

/// Splits at spaces outside quotes. A `#` that stands alone ends the command.
pub fn split_command(command: &str) -> Result<Vec<String>, Error> {
    let (mut words, mut rest) = (Vec::new(), command.trim_start());
    while rest.split(char::is_whitespace).next().is_some_and(|next| !matches!(next, "" | "#")) {
        let (mut word, mut symbols) = (String::new(), rest.chars());
        while let Some(symbol) = symbols.next().filter(|symbol| !symbol.is_whitespace()) {
            let Some(closers) = closers(symbol) else {
                word.push(symbol);
                continue;
            };
            let unclosed = || Error::unexpected(command, "a command whose quotes are closed");
            let (quoted, after) = symbols.as_str().split_once(closers).ok_or_else(unclosed)?;
            word.push_str(&with_plain_spaces(quoted));
            symbols = after.chars();
        }
        words.push(word);
        rest = symbols.as_str().trim_start();
    }
    Ok(words)
}

/// What closes the quote that this symbol opens. `’` opens none, since it is also an apostrophe.
fn closers(symbol: char) -> Option<&'static [char]> {
    match symbol {
        '"' => Some(&['"']),
        '\'' => Some(&['\'']),
        '“' | '”' | '„' => Some(&['”', '“', '"']),
        '‘' | '‚' => Some(&['’', '‘', '\'']),
        _ => None,
    }
}

/// The text inside one pair of quotes, or else all of it.
pub fn unquoted(text: &str) -> &str {
    let mut symbols = text.chars();
    symbols
        .next()
        .and_then(closers)
        .and_then(|closers| symbols.as_str().strip_suffix(closers))
        .unwrap_or(text)
}

pub fn with_plain_spaces(text: &str) -> String {
    text.replace(['\u{a0}', '\u{2007}', '\u{202f}'], " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_spaces_quotes_and_a_lone_hash_mean_anything() {
        let cases: [(&str, &[&str]); 7] = [
            (r"a\b #1 3 Y 2", &[r"a\b", "#1", "3", "Y", "2"]),
            (r#""C:\My Games\dox.exe" '' x"y z""#, &[r"C:\My Games\dox.exe", "", "xy z"]),
            ("sos\u{a0}“{input}” ‘a\u{a0}b’ „c d“", &["sos", "{input}", "a b", "c d"]),
            ("O’Neil/sos \"“\"", &["O’Neil/sos", "“"]),
            ("sos 10\t# Bo's, late", &["sos", "10"]),
            ("sos '#' a#b #", &["sos", "#", "a#b"]),
            ("  ", &[]),
        ];
        for (command, words) in cases {
            assert_eq!(split_command(command).unwrap(), words);
        }
        assert!(split_command("sos “a").is_err());
    }
}
