//! The rules and the searches, against the naive reference.

use fastrand::Rng;
use napkin::unstable::{self, Width};
use napkin::{Detail, Game, Heuristic, Limits, Search, Solver, Strategy, dots, sos};

use crate::naive::{Dots, Naive, Oracle, Sos};

const SAME_AS_MINIMAX: [Strategy; 5] =
    [Strategy::Minimax, Strategy::AlphaBeta, Strategy::Ordered, Strategy::Deepening, Strategy::Fastest];

/// A naive position and the engine's readings of it, at every width that holds it.
struct Case<N, G>(N, [G; 3]);

fn sos_cases(count: usize, most_blanks: usize, seed: u64) -> Vec<Case<Sos, sos::Position>> {
    const SHAPES: [(usize, usize); 12] =
        [(1, 1), (1, 9), (9, 1), (2, 5), (3, 4), (4, 3), (5, 5), (8, 8), (1, 64), (5, 13), (2, 64), (32, 32)];
    let mut rng = Rng::with_seed(seed);
    let case = |&(rows, columns): &(usize, usize)| {
        let make = if rows * columns <= 25 { Sos::random } else { Sos::scattered };
        let naive = make(rows, columns, rng.usize(1..=most_blanks), &mut rng);
        let position: sos::Position = naive.to_string().parse().unwrap();
        Case(naive, Width::ALL.map(|width| unstable::sos::widened(&position, width)))
    };
    SHAPES.iter().cycle().take(count).map(case).collect()
}

fn dots_cases(count: usize, most_free: usize, seed: u64) -> Vec<Case<Dots, dots::Position>> {
    const SHAPES: [(usize, usize); 12] =
        [(1, 5), (5, 1), (2, 2), (2, 6), (6, 2), (3, 3), (3, 4), (4, 4), (2, 22), (7, 7), (2, 50), (23, 23)];
    let mut rng = Rng::with_seed(seed);
    let case = |&(rows, columns): &(usize, usize)| {
        let make = if rows * columns <= 16 { Dots::random } else { Dots::scattered };
        let naive = make(rows, columns, rng.usize(1..=most_free), &mut rng);
        let position: dots::Position = naive.to_string().parse().unwrap();
        Case(naive, Width::ALL.map(|width| unstable::dots::widened(&position, width)))
    };
    SHAPES.iter().cycle().take(count).map(case).collect()
}

macro_rules! in_both_games {
    ($check:ident, cases: $count:expr, blanks: $blanks:expr, lines: $lines:expr) => {
        mod $check {
            #[test]
            fn sos() {
                super::sos_cases($count, $blanks, line!().into()).iter().for_each(super::$check);
            }

            #[test]
            fn dots() {
                super::dots_cases($count, $lines, line!().into()).iter().for_each(super::$check);
            }
        }
    };
}

fn moves_and_points_follow_the_rules<N: Naive, G: Game>(Case(naive, widths): &Case<N, G>) {
    for position in widths {
        assert_eq!(position.to_string(), naive.to_string());
        assert_eq!(position.moves().len(), naive.moves().len());
        for (mv, expected) in position.moves().into_iter().zip(naive.moves()) {
            assert_eq!(mv.to_string(), N::name(expected));
            let (mut after, (mine, theirs)) = (position.clone(), position.scores());
            let points = after.play(mv).unwrap();
            assert_eq!(points as i32, naive.after(expected).1, "{position:?} {mv}");
            let scores = if points > 0 { (mine + u64::from(points), theirs) } else { (theirs, mine) };
            assert_eq!(after.scores(), scores);
            assert!(after.play(mv).is_err());
        }
    }
}
in_both_games!(moves_and_points_follow_the_rules, cases: 120, blanks: 30, lines: 30);

fn every_strategy_plays_the_first_best_move<N: Naive, G: Game>(Case(naive, widths): &Case<N, G>) {
    for plies in [1, 2, 3, 99] {
        let (value, best, nodes) = crate::naive::minimax(naive, plies);
        for (position, threads) in widths.iter().zip([1, 2, 3]) {
            for strategy in SAME_AS_MINIMAX {
                let search = Search::new(strategy).plies(plies).heuristic(Heuristic::Points).threads(threads);
                let choice = position.search(&search).unwrap();
                let found = (choice.value, choice.best.to_string());
                assert_eq!(found, (value.into(), N::name(best.unwrap())), "{position:?} {search:?}");
                assert_eq!(choice.exact, plies as usize >= position.moves_left());
                assert!(strategy != Strategy::Minimax || choice.nodes == nodes);
            }
        }
    }
}
in_both_games!(every_strategy_plays_the_first_best_move, cases: 96, blanks: 5, lines: 7);

fn pruning_never_changes_the_expert_move<N, G: Game>(Case(_, widths): &Case<N, G>) {
    for plies in 1..=4 {
        let search = |strategy, threads| Search::new(strategy).plies(plies).threads(threads);
        let plain = widths[0].search(&search(Strategy::Minimax, 1)).unwrap();
        for (position, threads) in widths.iter().zip([1, 2, 3]) {
            for &strategy in &SAME_AS_MINIMAX[1..] {
                let pruned = position.search(&search(strategy, threads)).unwrap();
                assert_eq!(
                    (pruned.best, pruned.value),
                    (plain.best, plain.value),
                    "{position:?} {strategy:?} {plies}"
                );
            }
        }
    }
}
in_both_games!(pruning_never_changes_the_expert_move, cases: 60, blanks: 8, lines: 14);

fn the_solver_values_every_move_and_plays_a_best_line<N: Naive, G: Game>(Case(naive, widths): &Case<N, G>) {
    let mut oracle = Oracle::new();
    let (value, expected) = (oracle.value(naive), oracle.move_values(naive));
    for (position, (threads, bytes)) in widths.iter().zip([(1, 1 << 20), (2, 64), (3, 1024)]) {
        let mut solver = unstable::solver_with_bytes(threads, bytes);
        let solution = solver.analyse(position, &Limits::none(), Detail::default().all_moves().line());
        let found: Vec<_> =
            solution.moves.iter().map(|(mv, value)| (mv.to_string(), value.exact().unwrap())).collect();
        assert_eq!((solution.value.exact(), &found), (Some(value), &expected), "{position:?}");
        assert_eq!(
            (solution.line.first().copied(), solution.line.len()),
            (solution.best, position.moves_left())
        );
        let mut along = naive.clone();
        for mv in solution.line {
            let mv = along.moves().into_iter().find(|&legal| N::name(legal) == mv.to_string()).unwrap();
            assert_eq!(oracle.value_of(&along, mv), oracle.value(&along), "{position:?}");
            along = along.after(mv).0;
        }
    }
}
in_both_games!(the_solver_values_every_move_and_plays_a_best_line, cases: 120, blanks: 7, lines: 12);

fn limits_are_kept_and_claims_stay_true<N: Naive, G: Game>(Case(naive, [position, ..]): &Case<N, G>) {
    let mut oracle = Oracle::new();
    let (value, expected) = (oracle.value(naive), oracle.move_values(naive));
    let is_best = |mv: G::Move| expected.contains(&(mv.to_string(), value));
    let mut solver = Solver::new(2, 1).unwrap();
    for nodes in [0, 1, 2, 4, 7, 15, 30, 100, 1000, 10_000_000] {
        let limits = Limits::none().nodes(nodes);
        let search = Search::new(Strategy::Strongest).limits(limits.clone());
        let choice = position.search(&search).unwrap();
        assert_eq!(position.search(&search), Some(choice));
        assert!(choice.nodes <= nodes && position.moves().contains(&choice.best));
        assert!(if choice.exact {
            is_best(choice.best) && choice.value == f64::from(value)
        } else {
            nodes < 10_000_000
        });

        let solution = solver.analyse(position, &limits, Detail::default().all_moves().line());
        assert!(solution.nodes <= nodes && (solution.value.lower..=solution.value.upper).contains(&value));
        assert!(solution.value.exact().is_none() || is_best(solution.best.unwrap()), "{position:?} {nodes}");
        for solution in [&solution, &solver.solve(position, &limits)] {
            let shown = expected.iter().find(|(mv, _)| *mv == solution.best.unwrap().to_string());
            assert!(shown.unwrap().1 >= solution.value.lower, "{position:?} {nodes}");
        }
        for ((_, found), (_, value)) in solution.moves.iter().zip(&expected) {
            assert!((found.lower..=found.upper).contains(value), "{position:?} {nodes}");
        }
    }
}
in_both_games!(limits_are_kept_and_claims_stay_true, cases: 96, blanks: 7, lines: 12);

fn value_of<G: Game>(naive: &impl Naive) -> Option<i32> {
    let position: G = naive.to_string().parse().unwrap();
    Solver::new(1, 16).unwrap().solve(&position, &Limits::none()).value.exact()
}

#[test]
fn mirrored_and_transposed_boards_have_equal_values() {
    for Case(naive, _) in sos_cases(48, 11, 1) {
        for image in [naive.mirrored(), naive.transposed()] {
            assert_eq!(value_of::<sos::Position>(&image), value_of::<sos::Position>(&naive), "{naive}");
        }
    }
    for Case(naive, _) in dots_cases(48, 18, 1) {
        for image in [naive.mirrored(), naive.transposed()] {
            assert_eq!(value_of::<dots::Position>(&image), value_of::<dots::Position>(&naive), "{naive}");
        }
    }
}

#[test]
fn deepening_that_a_limit_stops_keeps_its_heuristic() {
    // One line opens a loop of four; the budget covers the first depth alone.
    let position: dots::Position = "3x3 A XX..XXXX..XX ....".parse().unwrap();
    let choice = position.search(&Search::new(Strategy::Deepening).limits(Limits::none().nodes(4))).unwrap();
    assert_eq!((choice.value, choice.exact), (-4.0, false));
}
