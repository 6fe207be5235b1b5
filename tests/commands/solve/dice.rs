//! SOS with a die, against plain expectimax on the naive board.

use std::collections::HashMap;

use napkin::unstable::Width;
use napkin::unstable::sos::widened;
use napkin::{Heuristic, Limits, Roll, Search, Strategy, sos};

use crate::common::{NAPKIN, json_lines, run_words};
use crate::naive::{Naive, Sos};

#[derive(Default)]
struct Expectimax(HashMap<(Sos, bool, u32), f64>);

impl Expectimax {
    fn before_roll(&mut self, board: &Sos, plies: u32) -> f64 {
        (5.0 * self.after_roll(board, false, plies) + self.after_roll(board, true, plies)) / 6.0
    }

    fn after_roll(&mut self, board: &Sos, six: bool, plies: u32) -> f64 {
        if let Some(&value) = self.0.get(&(board.clone(), six, plies)) {
            return value;
        }
        let moves = if plies == 0 { Vec::new() } else { board.moves() };
        let value =
            moves.into_iter().map(|mv| self.value_of(board, mv, six, plies)).reduce(f64::max).unwrap_or(0.0);
        self.0.insert((board.clone(), six, plies), value);
        value
    }

    fn value_of(&mut self, board: &Sos, mv: (usize, usize, u8), six: bool, plies: u32) -> f64 {
        match board.after(mv) {
            (after, 0) if !six => -self.before_roll(&after, plies - 1),
            (after, points) => f64::from(points) + self.after_roll(&after, false, plies - 1),
        }
    }
}

fn boards(count: usize, most_blanks: usize, seed: u64) -> Vec<Sos> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let shapes = [(1, 10), (3, 4), (4, 4), (5, 3), (5, 5), (6, 6)].into_iter().cycle().take(count);
    shapes.map(|(rows, columns)| Sos::random(rows, columns, rng.usize(1..=most_blanks), &mut rng)).collect()
}

#[track_caller]
fn assert_close(found: f64, expected: f64, board: &Sos) {
    assert!((found - expected).abs() < 1e-9, "{board}: {found} is not {expected}");
}

#[test]
fn star1_and_the_table_give_the_value_of_expectimax_at_every_depth() {
    for (board, width) in boards(90, 7, 1).iter().zip(Width::ALL.into_iter().cycle()) {
        let (position, mut naive) =
            (widened(&board.to_string().parse().unwrap(), width), Expectimax::default());
        for (plies, roll) in
            [1, 2, 3, 5, 7].into_iter().flat_map(|plies| [(plies, Roll::Ordinary), (plies, Roll::Six)])
        {
            for strategy in [Strategy::AlphaBeta, Strategy::Deepening] {
                let search = Search::new(strategy).plies(plies).heuristic(Heuristic::Points);
                let choice = position.search_with_die(&search, roll).unwrap();
                let mv =
                    board.moves().into_iter().find(|&mv| Sos::name(mv) == choice.best.to_string()).unwrap();
                assert_close(choice.value, naive.after_roll(board, roll == Roll::Six, plies), board);
                assert_close(choice.value, naive.value_of(board, mv, roll == Roll::Six, plies), board);
            }
        }
    }
}

#[test]
fn star1_saves_nodes_and_never_changes_the_move() {
    let (mut plain_nodes, mut pruned_nodes) = (0, 0);
    for board in boards(30, 9, 2) {
        let position: sos::Position = board.to_string().parse().unwrap();
        let choose =
            |strategy| position.search_with_die(&Search::new(strategy).plies(3), Roll::Ordinary).unwrap();
        let (plain, pruned) = (choose(Strategy::Minimax), choose(Strategy::AlphaBeta));
        assert_eq!((pruned.best, pruned.value), (plain.best, plain.value), "{board}");
        assert_eq!(choose(Strategy::Deepening).value, plain.value, "{board}");
        plain_nodes += plain.nodes;
        pruned_nodes += pruned.nodes;
    }
    assert!(2 * pruned_nodes < plain_nodes, "{pruned_nodes} of {plain_nodes}");
}

#[test]
fn the_budget_is_strict() {
    for board in boards(12, 14, 3) {
        let position: sos::Position = board.to_string().parse().unwrap();
        for nodes in [0, 1, 2, 50, 1000] {
            let search = Search::new(Strategy::Strongest).limits(Limits::none().nodes(nodes));
            let choice = position.search_with_die(&search, Roll::Six).unwrap();
            assert!(choice.nodes <= nodes && position.letter(choice.best.row, choice.best.column).is_none());
        }
    }
}

#[test]
fn solve_gives_every_move_for_both_rolls() {
    let boards = boards(48, 8, 4);
    let input: String = boards.iter().map(|board| format!("sos {board}\n")).collect();
    let answers =
        json_lines(&run_words(NAPKIN, "solve --batch - --dice --all-moves --json --memory 1", &input).ok());
    assert_eq!(answers.len(), boards.len());
    for (board, answer) in boards.iter().zip(answers) {
        let mut naive = Expectimax::default();
        assert_eq!(answer["exact"], true);
        assert_close(answer["value"].as_f64().unwrap(), naive.before_roll(board, 99), board);
        for (six, moves, best) in [(false, "moves", "move"), (true, "moves_after_six", "move_after_six")] {
            let value_of = |mv: &str| answer[moves][mv].as_f64().unwrap();
            for mv in board.moves() {
                assert_close(value_of(&Sos::name(mv)), naive.value_of(board, mv, six, 99), board);
            }
            assert_close(value_of(answer[best].as_str().unwrap()), naive.after_roll(board, six, 99), board);
        }
    }
}
