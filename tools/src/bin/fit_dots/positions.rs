//! Positions from seeded careful play, labelled by the exact solver.

use fastrand::Rng;
use napkin::dots::{Line, Position};
use napkin::unstable::dots;
use napkin::{Detail, Error, Game, Limits, Solver};

/// Rows and columns of dots, the free lines at which labelling starts, and the number of games.
const TRAINING: [(usize, usize, usize, usize); 7] = [
    (4, 4, 18, 1500),
    (5, 5, 25, 4000),
    (4, 7, 28, 1000),
    (5, 6, 30, 2500),
    (6, 6, 33, 3000),
    (6, 6, 35, 2000),
    (7, 7, 42, 500),
];

/// Rows and columns of dots, free lines, and the number of positions.
const TRIALS: [(usize, usize, usize, usize); 6] =
    [(4, 5, 19, 150), (5, 5, 22, 150), (5, 5, 25, 150), (6, 6, 30, 150), (6, 6, 33, 200), (6, 6, 35, 200)];

/// How often the labelled part of a game has a sacrifice while a safe line remains. A search meets many.
const SACRIFICE_RATE: f64 = 0.15;
const LABELS_PER_GAME: usize = 7;

pub struct Sample {
    pub position: Position,
    pub value: i32,
}

/// A position in which at most a quarter of the lines are best.
pub struct Trial {
    pub position: Position,
    /// What each line loses against the best.
    pub losses: Vec<(Line, i32)>,
}

pub fn samples(solver: &mut Solver, rng: &mut Rng) -> Result<Vec<Sample>, Error> {
    let mut samples = Vec::new();
    for (rows, columns, free, games) in TRAINING {
        for _ in 0..games {
            let mut position = played_down(rows, columns, free, rng)?;
            for _ in 0..LABELS_PER_GAME {
                if position.moves_left() == 0 {
                    break;
                }
                let value = solver.solve(&position, &Limits::none()).value.estimate;
                samples.push(Sample { position: position.clone(), value });
                take_turn(&mut position, SACRIFICE_RATE, rng)?;
            }
        }
    }
    rng.shuffle(&mut samples);
    Ok(samples)
}

pub fn trials(solver: &mut Solver, rng: &mut Rng) -> Result<Vec<Trial>, Error> {
    let mut trials = Vec::new();
    for (rows, columns, free, count) in TRIALS {
        let wanted = trials.len() + count;
        while trials.len() < wanted {
            let position = played_down(rows, columns, free, rng)?;
            let solution = solver.analyse(&position, &Limits::none(), Detail::default().all_moves());
            let loss =
                |&(line, value): &(Line, napkin::Value)| (line, solution.value.estimate - value.estimate);
            let losses: Vec<(Line, i32)> = solution.moves.iter().map(loss).collect();
            if 4 * losses.iter().filter(|&&(_, loss)| loss == 0).count() <= losses.len() {
                trials.push(Trial { position, losses });
            }
        }
    }
    Ok(trials)
}

fn played_down(rows: usize, columns: usize, free: usize, rng: &mut Rng) -> Result<Position, Error> {
    let mut position = Position::new(rows, columns)?;
    while position.moves_left() > free {
        take_turn(&mut position, 0.01, rng)?;
    }
    Ok(position)
}

/// Draws a random safe line, or else makes a small sacrifice, which is then taken.
fn take_turn(position: &mut Position, sacrifice_rate: f64, rng: &mut Rng) -> Result<(), Error> {
    let mut lines = position.moves();
    rng.shuffle(&mut lines);
    let wanted = if rng.f64() < sacrifice_rate { 1..=2 } else { 0..=0 };
    let mut cheapest: Option<(i32, Position)> = None;
    for line in lines {
        let after = after(position, line)?.0;
        let given = dots::features(&after).offer.boxes;
        if wanted.contains(&given) || cheapest.as_ref().is_none_or(|&(least, _)| given < least) {
            cheapest = Some((given, after));
        }
        if wanted.contains(&given) {
            break;
        }
    }
    if let Some((_, after)) = cheapest {
        *position = after;
    }
    while dots::features(position).offer.boxes > 0 {
        let tries = position.moves().into_iter().filter_map(|line| after(position, line).ok());
        let Some((after, _)) = tries.max_by_key(|&(_, points)| points) else { break };
        *position = after;
    }
    Ok(())
}

pub fn after(position: &Position, line: Line) -> Result<(Position, u32), Error> {
    let mut after = position.clone();
    let points = after.play(line)?;
    Ok((after, points))
}
