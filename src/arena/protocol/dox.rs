//! Asking a Dots and Boxes program for a line.

use std::io;
use std::path::Path;

use super::refereed::{Parameters, Refereed, Response};
use crate::arena::process::evidence::telling_line;
use crate::arena::process::program::{Filling, Program};
use crate::dots::{Line, Position};
use crate::{Error, Game};

impl Refereed for Position {
    const NAME: &'static str = "dots";
    const SEARCH_PLACEHOLDER: &'static str = "{arguments}";

    fn missing_placeholder(program: &Program) -> Option<&'static str> {
        (!program.mentions("{arguments}") && !program.mentions("{position}"))
            .then_some("{arguments} or {position}")
    }

    fn search_arguments(Parameters { plies, prunes, heuristic, .. }: Parameters) -> Vec<String> {
        vec![plies.to_string(), if prunes { "Y" } else { "N" }.to_owned(), heuristic.number().to_string()]
    }

    fn pose(&self, parameters: Parameters, _scratch: &Path) -> io::Result<Vec<Filling>> {
        let all = self.fields().into_iter().chain(Self::search_arguments(parameters));
        Ok(vec![
            ("{position}", self.fields().map(Into::into).into()),
            ("{arguments}", all.map(Into::into).collect()),
        ])
    }

    fn at_scores(self, _scores: [u64; 2]) -> Self {
        self
    }

    fn input(&self) -> String {
        let (mover, (own, other)) = (self.mover(), self.scores());
        format!("{self}\nScore: {mover} {own}, {} {other}\n", mover.other())
    }

    fn most_moves_in_a_call(&self) -> usize {
        1
    }

    fn answer(&self, response: &Response, lenient: bool) -> Result<Vec<Line>, String> {
        let output = &response.finished.output;
        let line = announced_line(output)
            .unwrap_or_else(|| output.parse())
            .or_else(|fault| last_number(output).filter(|_| lenient).map_or(Err(fault), str::parse))
            .map_err(|_| {
                let found = telling_line(output, &["move"]).unwrap_or("nothing".to_owned());
                format!(
                    "named no move: found {found}, expected \"The computer's move is N\" or a lone number"
                )
            })?;
        self.clone().play(line).map_err(|fault| format!("made an illegal move: {fault}"))?;
        Ok(vec![line])
    }
}

/// The last announcement counts.
fn announced_line(output: &str) -> Option<Result<Line, Error>> {
    let plain = output.to_ascii_lowercase();
    plain.rmatch_indices("computer").find_map(|(start, _)| {
        let rest = ["computer", "s", "move", "is"].into_iter().try_fold(&plain[start..], after_word)?;
        let number = rest.trim_start_matches(':').split_whitespace().next().unwrap_or("");
        Some(number.trim_end_matches(['.', ',', ';', '!']).parse())
    })
}

/// Passes over whatever is no letter or digit, since apostrophes come in many encodings.
fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.trim_start_matches(|symbol: char| !symbol.is_ascii_alphanumeric()).strip_prefix(word)
}

/// With any sign or fraction, so that neither `-1` nor `0.25` is taken for a line.
fn last_number(output: &str) -> Option<&str> {
    let mut parts = output.rsplit(|symbol: char| !symbol.is_ascii_digit() && !"-.".contains(symbol));
    let number = parts.find(|part| part.contains(|symbol: char| symbol.is_ascii_digit()))?;
    let number = number.trim_end_matches(['.', '-']);
    Some(number.rsplit_once("..").map_or(number, |(_, after_dots)| after_dots.trim_start_matches('.')))
}
