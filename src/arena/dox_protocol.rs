//! Asking a Dots and Boxes program for a line.

use std::path::Path;

use super::no_move::NoMove;
use super::process::Finished;
use super::program::Filling;
use super::referee::Refereed;
use crate::Error;
use crate::dots::{Line, Position};

impl Refereed for Position {
    const NAME: &'static str = "dots";
    const PLACEHOLDERS: &'static [&'static str] = &["{position}"];

    fn pose(&self, _scratch: &Path) -> Result<Vec<Filling>, NoMove> {
        Ok(vec![("{position}", self.fields().map(Into::into).into())])
    }

    fn answer(&self, _scratch: &Path, call: &Finished) -> Result<Vec<Line>, NoMove> {
        let line = announced_line(&call.printed()?);
        line.map(|line| vec![line]).map_err(|fault| NoMove::Forfeit(format!("named no move: {fault}")))
    }
}

/// The last announcement counts. Without one, the whole output must be a number.
fn announced_line(output: &str) -> Result<Line, Error> {
    let plain = output.to_ascii_lowercase();
    let announced = plain.rmatch_indices("computer").find_map(|(start, _)| {
        let rest = ["computer", "s", "move", "is"].into_iter().try_fold(&plain[start..], after_word)?;
        let number = rest.trim_start_matches(':').split_whitespace().next().unwrap_or("");
        Some(number.trim_end_matches(['.', ',', ';', '!']).parse())
    });
    let expected = "\"The computer's move is N\" or a lone number";
    announced.unwrap_or_else(|| output.parse().map_err(|_| Error::unexpected(output.trim(), expected)))
}

/// Passes over whatever is no letter or digit, since apostrophes come in many encodings.
fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.trim_start_matches(|symbol: char| !symbol.is_ascii_alphanumeric()).strip_prefix(word)
}
