//! Seeded positions with the exact value of every move.

use std::ops::RangeInclusive;
use std::path::Path;

use fastrand::Rng;
use napkin::sos::{Move, Position};
use napkin::{Detail, Game, Limits, Solver};
use napkin_tools::{Outcome, Sampled, below};

const SIZES: [(usize, usize); 9] = [(4, 4), (4, 5), (5, 5), (5, 6), (6, 6), (6, 6), (7, 7), (7, 7), (8, 8)];

const LESSON_GAMES: usize = 8000;
const LESSON_BLANKS: RangeInclusive<usize> = 13..=19;
/// With fewer blanks than this, a search sees everything.
const FEWEST_BLANKS: usize = 5;

const TRIALS: usize = 1000;
const TRIAL_BLANKS: RangeInclusive<usize> = 12..=18;

pub struct Solved {
    pub position: Position,
    pub moves: Vec<(Move, i32)>,
}

impl Solved {
    fn new(position: &Position, solver: &mut Solver) -> Self {
        let solution = solver.analyse(position, &Limits::none(), Detail::default().all_moves());
        let moves = solution.moves.into_iter().map(|(mv, value)| (mv, value.estimate)).collect();
        Self { position: position.clone(), moves }
    }

    pub fn value(&self) -> i32 {
        self.moves.iter().map(|&(_, value)| value).max().unwrap_or(0)
    }

    /// How much less a move is worth than the best.
    pub fn loss(&self, mv: Move) -> i32 {
        let found = self.moves.iter().find(|&&(other, _)| other == mv);
        self.value() - found.expect("every legal move is valued").1
    }

    fn to_line(&self) -> String {
        let moves = self.moves.iter().map(|(mv, value)| format!(" {mv}={value}"));
        format!("sos {} # {}{}\n", self.position, self.value(), moves.collect::<String>())
    }

    fn from_line(line: &str) -> Outcome<Self> {
        let ["sos", position, "#", _, moves @ ..] = &line.split(' ').collect::<Vec<_>>()[..] else {
            return Err(format!("found {line:?}, expected a solved position").into());
        };
        let valued = |text: &&str| -> Outcome<(Move, i32)> {
            let (mv, value) = text.split_once('=').ok_or("found a move without a value")?;
            Ok((mv.parse()?, value.parse()?))
        };
        Ok(Self { position: position.parse()?, moves: moves.iter().map(valued).collect::<Outcome<_>>()? })
    }
}

/// The positions saved at `path`. If there are none, they are made and saved first.
pub fn cached(path: &Path, make: fn() -> Outcome<Vec<Solved>>) -> Outcome<Vec<Solved>> {
    if path.exists() {
        return std::fs::read_to_string(path)?.lines().map(Solved::from_line).collect();
    }
    let solved = make()?;
    let unfinished = path.with_extension("part");
    std::fs::write(&unfinished, solved.iter().map(Solved::to_line).collect::<String>())?;
    std::fs::rename(unfinished, path)?;
    Ok(solved)
}

/// Positions to fit on: careful play at random, then play that is good but not perfect, as a search's is.
pub fn lessons() -> Outcome<Vec<Solved>> {
    let (mut solver, mut rng, mut lessons) = (Solver::new(1, 256)?, Rng::with_seed(1), Vec::new());
    for _ in 0..LESSON_GAMES {
        let mut position = after_careful_play(LESSON_BLANKS, &mut rng)?;
        while position.moves_left() >= FEWEST_BLANKS {
            let solved = Solved::new(&position, &mut solver);
            if solved.moves.iter().all(|&(_, value)| value == 0) {
                break;
            }
            position.play(fairly_good_move(&solved, &mut rng))?;
            lessons.push(solved);
        }
    }
    Ok(lessons)
}

/// Positions to measure on: those where at most two in five careful moves are best.
pub fn trials() -> Outcome<Vec<Solved>> {
    let (mut solver, mut rng, mut trials) = (Solver::new(1, 256)?, Rng::with_seed(2), Vec::new());
    while trials.len() < TRIALS {
        let solved = Solved::new(&after_careful_play(TRIAL_BLANKS, &mut rng)?, &mut solver);
        let careful = solved.position.careful_moves();
        if 5 * careful.iter().filter(|&&mv| solved.loss(mv) == 0).count() <= 2 * careful.len() {
            trials.push(solved);
        }
    }
    Ok(trials)
}

fn after_careful_play(blanks: RangeInclusive<usize>, rng: &mut Rng) -> Outcome<Position> {
    let (rows, columns) = SIZES[below(SIZES.len(), rng)];
    let blanks = blanks.start() + below(blanks.clone().count(), rng);
    // An emptier board is a draw whatever is played.
    Ok(Position::new(rows, columns)?.played_down(blanks.min(rows * columns * 7 / 10), rng))
}

/// Each point that a move loses divides its chance by three.
fn fairly_good_move(solved: &Solved, rng: &mut Rng) -> Move {
    loop {
        let (mv, value) = solved.moves[below(solved.moves.len(), rng)];
        if (value..solved.value()).all(|_| below(3, rng) == 0) {
            return mv;
        }
    }
}
