//! Solved positions that the fit never sees, to measure it by.

use fastrand::Rng;
use napkin::dots::{Line, Position};
use napkin::unstable::dots::{self, Features};
use napkin::{Detail, Error, Limits, Solver};
use napkin_tools::Sampled;

pub const PLIES: u32 = 3;

/// Rows and columns of dots, free lines, and the number of positions.
const TRIALS: [(usize, usize, usize, usize); 6] =
    [(4, 5, 19, 150), (5, 5, 22, 150), (5, 5, 25, 150), (6, 6, 30, 150), (6, 6, 33, 200), (6, 6, 35, 200)];

/// A position from careful play at random, in which at most a quarter of the lines are best.
pub struct Trial {
    position: Position,
    /// What each line loses against the best.
    losses: Vec<(Line, i32)>,
}

pub fn trials(rng: &mut Rng) -> Result<Vec<Trial>, Error> {
    let (mut solver, mut trials) = (Solver::new(1, 256)?, Vec::new());
    for (rows, columns, free, count) in TRIALS {
        let wanted = trials.len() + count;
        while trials.len() < wanted {
            let position = dots::take_all(&Position::new(rows, columns)?.played_down(free, rng)).1;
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

/// Prints a row of a table: how often a search finds a best line, and what it loses on average.
pub fn report(name: &str, trials: &[Trial], estimate: &(impl Fn(&Features) -> i32 + Sync)) {
    let loss = |trial: &Trial| {
        let chosen = dots::best_line(&trial.position, PLIES, estimate).0;
        trial.losses.iter().find(|&&(line, _)| line == chosen).map(|&(_, loss)| loss)
    };
    let losses: Vec<i32> = trials.iter().filter_map(loss).collect();
    let best = losses.iter().filter(|&&loss| loss == 0).count() as f64 / losses.len() as f64;
    let lost = f64::from(losses.iter().sum::<i32>()) / losses.len() as f64;
    println!("| {name} | {:.1}% | {lost:.2} |", 100.0 * best);
}
