//! Seeded games between varied players, and the labels that they give.
//!
//! The estimate takes the boxes on offer by rule, so only quiet boards need labels. A game here is
//! a series of those: each line is followed at once by the captures that it allows.

use std::ops::RangeInclusive;

use fastrand::Rng;
use napkin::dots::{Line, Position};
use napkin::unstable::POINT;
use napkin::unstable::dots::{self, ControlFight, Features, Offer, Rest};
use napkin::{Engine, Error, Game, Limits};
use napkin_tools::below;

use crate::model::Model;

/// Rows and columns of dots, and the share of the games.
const BOARDS: [(usize, usize, usize); 12] = [
    (2, 10, 1),
    (3, 4, 1),
    (3, 7, 1),
    (4, 4, 1),
    (4, 5, 1),
    (5, 5, 3),
    (4, 7, 1),
    (5, 6, 1),
    (6, 6, 13),
    (6, 7, 1),
    (7, 7, 1),
    (8, 8, 1),
];

const STYLES: [Style; 6] =
    [Style::Random, Style::Random, Style::RowByRow, Style::Search(1), Style::Search(2), Style::Search(2)];

/// How often a player gives boxes away for no reason, and how often it draws any safe line.
const SACRIFICE_RATE: f32 = 0.03;
const WHIM_RATE: f32 = 0.12;

/// The solver takes over when a number in this range of chains are left at junctions. From then on,
/// it plays this share of the lines.
const REACH: RangeInclusive<usize> = 14..=22;
const PERFECT_RATE: f32 = 0.3;

/// How often every line of a position is labelled, where the solver is not needed or not able.
const FAMILY_RATE: f32 = 0.3;

/// In percent, how much of a line's surprise counts, and how much of an estimate beyond the solver.
const HINDSIGHT: i32 = 90;
const BELIEF: i32 = 87;

/// With fewer chains at junctions than these, a game stops; and only some of its boards are labelled.
const FEWEST_CHAINS: usize = 5;
const FEW_CHAINS: usize = 14;

#[derive(Clone, Copy)]
enum Style {
    Random,
    /// The lowest safe line, as heuristic 1 plays.
    RowByRow,
    Search(u32),
}

/// A quiet board, and the offer that was taken to reach it.
pub struct Label {
    pub offer: Offer,
    pub fight: ControlFight,
    /// In 256ths of a point.
    pub value: i32,
}

/// The boards that the lines of one position lead to, or one board alone.
pub type Family = Vec<Label>;

#[derive(Default)]
pub struct Labels {
    pub solved: Vec<Family>,
    /// By the model that played, so they grow stale.
    pub estimated: Vec<Family>,
}

pub struct Games<'a> {
    pub model: &'a Model,
    pub engine: &'a mut Engine,
    pub rng: &'a mut Rng,
    pub labels: Labels,
}

impl Games<'_> {
    /// Plays a game, and keeps its labels.
    pub fn play(&mut self) -> Result<(), Error> {
        let reach = REACH.start() + below(REACH.count(), self.rng);
        let boards: Vec<_> =
            BOARDS.iter().flat_map(|&(rows, columns, share)| vec![(rows, columns); share]).collect();
        let (rows, columns) = boards[below(boards.len(), self.rng)];
        let mut position = Position::new(rows, columns)?;
        let styles = [(); 2].map(|()| STYLES[below(STYLES.len(), self.rng)]);
        let (opening, mut history) = (below(10, self.rng), Vec::new());
        let style = |turn: usize| if turn < opening { Style::Random } else { styles[turn % 2] };
        self.engine.clear();
        while chains(&position) > reach {
            if is_judged(&position) && self.rng.f32() < FAMILY_RATE {
                let family =
                    family(&position, self.rng, |board| doubted(board, self.model.search(board, 1).1))?;
                self.labels.estimated.push(family);
            }
            let line = self.choose(&position, style(history.len()))?;
            let next = after(&position, line)?.1;
            history.push((std::mem::replace(&mut position, next), line));
        }
        let value = self.solve(&position);
        self.look_back(&history, value)?;
        for turn in history.len().. {
            if chains(&position) < FEWEST_CHAINS {
                break;
            }
            if chains(&position) >= FEW_CHAINS || self.rng.f32() < FAMILY_RATE {
                let family = family(&position, &mut self.rng.fork(), |board| self.solve(board))?;
                self.labels.solved.push(family);
            }
            let best =
                (self.rng.f32() < PERFECT_RATE).then(|| self.engine.solve(&position, &Limits::none()).best);
            let line = best.flatten().map_or_else(|| self.choose(&position, style(turn)), Ok)?;
            position = after(&position, line)?.1;
        }
        Ok(())
    }

    /// Labels the boards of a game from its end backward. Each gets the value of its best-looking line,
    /// corrected by how much better or worse than expected the line that was played turned out.
    fn look_back(&mut self, history: &[(Position, Line)], mut value: i32) -> Result<(), Error> {
        for (position, line) in history.iter().rev().take_while(|(position, _)| is_judged(position)) {
            let (offer, next) = after(position, *line)?;
            let expected = opener_gets(offer, self.model.estimate(&dots::features(&next)));
            let best = self.model.search(position, 1).1;
            // What follows a careless line says nothing about the best one.
            let surprise = if best - expected < POINT / 2 { opener_gets(offer, value) - expected } else { 0 };
            value = doubted(position, best + surprise * HINDSIGHT / 100);
            self.labels.estimated.extend(label(Offer::default(), position, value).map(|label| vec![label]));
        }
        Ok(())
    }

    fn solve(&mut self, position: &Position) -> i32 {
        self.engine.solve(position, &Limits::none()).value.estimate * POINT
    }

    fn choose(&mut self, position: &Position, style: Style) -> Result<Line, Error> {
        let (mut lines, luck) = (dots::candidates(position), self.rng.f32());
        match style {
            Style::Search(plies) if luck > SACRIFICE_RATE + WHIM_RATE => {
                return Ok(self.model.search(position, plies).0);
            }
            Style::RowByRow if luck > SACRIFICE_RATE + WHIM_RATE => lines.sort_by_key(|line| line.0),
            _ => self.rng.shuffle(&mut lines),
        }
        let (harmless, mut cheapest) = (if luck < SACRIFICE_RATE { 2 } else { 0 }, (i32::MAX, lines[0]));
        for line in lines {
            let given = after(position, line)?.0.boxes;
            if given <= harmless {
                return Ok(line);
            }
            cheapest = if given < cheapest.0 { (given, line) } else { cheapest };
        }
        Ok(cheapest.1)
    }
}

/// A search rarely cares what follows the opening of a long chain, so most of those are left out.
fn family(
    position: &Position,
    rng: &mut Rng,
    mut value: impl FnMut(&Position) -> i32,
) -> Result<Family, Error> {
    let mut family = Vec::new();
    for line in dots::candidates(position) {
        let (offer, next) = after(position, line)?;
        if next.moves_left() > 0 && (offer.declinable == 0 || rng.f32() < 0.2) {
            family.extend(label(offer, &next, value(&next)));
        }
    }
    Ok(family)
}

/// Estimates that rest on estimates can drift apart, one way for each player, with nothing behind
/// them. Shrinking each a little, far from the solver's reach, keeps them to what the games bear out.
fn doubted(position: &Position, value: i32) -> i32 {
    if chains(position) > *REACH.end() { value * BELIEF / 100 } else { value }
}

fn label(offer: Offer, position: &Position, value: i32) -> Option<Label> {
    match dots::features(position) {
        Features { rest: Rest::Contested(fight), .. } => Some(Label { offer, fight, value }),
        _ => None,
    }
}

/// The value of a line that makes this offer, and leaves a board worth `rest` when it is taken.
pub fn opener_gets(offer: Offer, rest: i32) -> i32 {
    -(offer.boxes * POINT + rest + offer.gain_by_declining(rest, POINT))
}

/// The chains at junctions, which the cost of a solve depends on.
fn chains(position: &Position) -> usize {
    match dots::features(position).rest {
        Rest::Endgame(_) => 0,
        Rest::Contested(fight) => fight.chains.iter().sum::<i32>() as usize,
        Rest::Open => usize::MAX,
    }
}

fn is_judged(position: &Position) -> bool {
    !matches!(dots::features(position).rest, Rest::Open)
}

fn after(position: &Position, line: Line) -> Result<(Offer, Position), Error> {
    let mut after = position.clone();
    after.play(line)?;
    Ok(dots::take_all(&after))
}
