//! The cells that the terminal and the page both show.

use crate::arena::{Placing, elo};
use crate::text::{duration, grouped, signed};

pub const TOTALS: [&str; 6] = ["Wins", "Draws", "Losses", "Forfeits", "Score", "Margin"];
pub const RATINGS: [&str; 4] = ["Elo", "95% interval", "Distinct games", "Time/move"];

pub fn totals(&Placing { results, score, .. }: &Placing<'_>) -> Vec<String> {
    let counts = results.outcomes().into_iter().chain([results.forfeits]).map(grouped);
    let figures = [
        score.map(|score| format!("{:.1}%", 100.0 * score.estimate)),
        results.mean_margin().map(|margin| signed(margin, 2)),
    ];
    counts.chain(figures.map(or_dash)).collect()
}

pub fn ratings(&Placing { results, score, distinct_games, .. }: &Placing<'_>) -> Vec<String> {
    let rating = |score| signed(elo(score), 0);
    let figures = [
        score.map(|score| rating(score.estimate)),
        score.map(|score| format!("{} to {}", rating(score.low), rating(score.high))),
        Some(grouped(distinct_games)),
        results.seconds_per_move().map(duration),
    ];
    figures.map(or_dash).into()
}

/// Wins, draws and losses; `None` against itself.
pub fn against(placing: &Placing<'_>, opponent: &Placing<'_>) -> Option<String> {
    (placing.player != opponent.player)
        .then(|| placing.results.against[opponent.player].map(|count| count.to_string()).join("-"))
}

fn or_dash(figure: Option<String>) -> String {
    figure.unwrap_or("-".to_owned())
}
