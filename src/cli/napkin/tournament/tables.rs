//! The standings, the cross table and the forfeits, as text.

use crate::arena::{Refereed, Results, Standings, Tournament, elo};
use crate::cli::picture::Pictured;
use crate::text::{columns, duration, printable, signed};
use crate::text::{counted, grouped};

/// A wider cross table is printed in several blocks.
const OPPONENTS_PER_BLOCK: usize = 10;

/// A player's place, name and totals.
struct Placing<'a> {
    place: usize,
    player: usize,
    name: &'a str,
    results: &'a Results,
}

pub fn describe<G: Refereed + Pictured>(tournament: &Tournament<G>, standings: &Standings) -> String {
    let placing = |(player, place): (usize, usize)| Placing {
        place,
        player,
        name: &tournament.players[player].name,
        results: &standings.results[player],
    };
    let placings: Vec<Placing<'_>> = standings.ranking().into_iter().zip(1..).map(placing).collect();
    let (games, seed) = (counted(standings.games(), "game"), tournament.seed);
    let mut sections =
        vec![format!("{}: {games}, seed {seed}", tournament.start.caption()), ranking(&placings)];
    sections.extend(placings.chunks(OPPONENTS_PER_BLOCK).map(|opponents| cross_table(&placings, opponents)));
    sections.extend(forfeits(G::NAME, &placings));
    sections.join("\n\n")
}

fn ranking(placings: &[Placing<'_>]) -> String {
    let header = [
        "#",
        "Player",
        "Wins",
        "Draws",
        "Losses",
        "Forfeits",
        "Score",
        "Margin",
        "Time/move",
        "Elo",
        "95% interval",
    ];
    let row = |&Placing { place, name, results, .. }: &Placing<'_>| {
        let (score, rating) = (results.score(), |score| signed(elo(score), 0));
        let figures = [
            score.map(|score| format!("{:.1}%", 100.0 * score.estimate)),
            results.mean_margin().map(|margin| signed(margin, 2)),
            results.seconds_per_move().map(duration),
            score.map(|score| rating(score.estimate)),
            score.map(|score| format!("{} to {}", rating(score.low), rating(score.high))),
        ];
        let counts = results.outcomes().into_iter().chain([results.forfeits]).map(grouped);
        let figures = figures.map(|figure| figure.unwrap_or("-".to_owned()));
        [place.to_string(), name.to_owned()].into_iter().chain(counts).chain(figures).collect()
    };
    aligned(header.map(str::to_owned).into(), placings.iter().map(row))
}

fn cross_table(placings: &[Placing<'_>], opponents: &[Placing<'_>]) -> String {
    let mut header = vec!["#".to_owned(), "Wins-draws-losses".to_owned()];
    header.extend(opponents.iter().map(|opponent| format!("v {}", opponent.place)));
    let row = |placing: &Placing<'_>| {
        let cell = |opponent: &Placing<'_>| match opponent.player == placing.player {
            true => ".".to_owned(),
            false => placing.results.against[opponent.player].map(|count| count.to_string()).join("-"),
        };
        [placing.place.to_string(), placing.name.to_owned()]
            .into_iter()
            .chain(opponents.iter().map(cell))
            .collect()
    };
    aligned(header, placings.iter().map(row))
}

fn forfeits(game: &str, placings: &[Placing<'_>]) -> Option<String> {
    let first = |Placing { name, results, .. }: &Placing<'_>| {
        let (number, forfeit) = results.first_forfeit.as_ref()?;
        let (reason, position) = (printable(&forfeit.reason), printable(&forfeit.position));
        Some(format!("\n{name}, game {number}: {reason}\n  given {game} {position}"))
    };
    let lines: String = placings.iter().filter_map(first).collect();
    (!lines.is_empty()).then(|| format!("Each player's first forfeit:{lines}"))
}

fn aligned(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    columns([header].into_iter().chain(rows), 2)
}
