//! Pinned node counts. They change whenever a search's behaviour does: update them on purpose, and
//! give the benchmark or match result that justifies the change in the commit.

use napkin::{Game, Heuristic, Limits, Search, Solver, Strategy, dots, sos};

/// Minimax, alpha-beta, ordered and deepening at 5 plies on points alone, then the exact solver.
fn counts<G: Game>(position: &str) -> Vec<u64> {
    let position: G = position.parse().unwrap();
    let strategies = [Strategy::Minimax, Strategy::AlphaBeta, Strategy::Ordered, Strategy::Deepening];
    let search = |strategy| Search::new(strategy).plies(5).heuristic(Heuristic::Points);
    let searched = strategies.map(|strategy| position.search(&search(strategy)).unwrap().nodes);
    let solved = Solver::new(1, 64).unwrap().solve(&position, &Limits::none()).nodes;
    searched.into_iter().chain([solved]).collect()
}

#[test]
fn sos() {
    assert_eq!(counts::<sos::Position>("S---/----/---S/O--O"), [3242472, 65873, 3504, 3402, 2244]);
}

#[test]
fn dots() {
    assert_eq!(
        counts::<dots::Position>("4x4 A X..X....X...X....X...... ........."),
        [1494559, 76268, 1501, 1276, 936]
    );
}

/// A whole game of the strongest player against itself at 1,000 nodes: its moves, and the nodes of each.
fn strongest_game<G: Game>(start: &str) -> (String, Vec<u64>) {
    let (mut position, mut moves, mut nodes) = (start.parse::<G>().unwrap(), Vec::new(), Vec::new());
    while let Some(choice) =
        position.search(&Search::new(Strategy::Strongest).limits(Limits::none().nodes(1000)))
    {
        position.play(choice.best).unwrap();
        moves.push(choice.best.to_string());
        nodes.push(choice.nodes);
    }
    (moves.join(" "), nodes)
}

#[test]
fn strongest_sos() {
    let (moves, nodes) = strongest_game::<sos::Position>("5x5");
    assert_eq!(
        moves,
        "3,3,O 1,1,O 5,5,S 2,2,O 2,5,S 5,2,S 2,3,O 2,1,S 4,4,S 5,1,O 4,1,O 2,4,O 1,5,S 1,2,O 3,1,O 5,3,S 5,4,S \
         4,5,O 3,5,S 1,3,S 1,4,O 3,2,O 4,3,S 3,4,O 4,2,S"
    );
    assert_eq!(nodes[..3], [167, 409, 502]);
    assert_eq!(nodes[3..14], [1000; 11]);
    assert_eq!(nodes[14..], [395, 378, 150, 218, 44, 35, 29, 23, 2, 1, 0]);
}

#[test]
fn strongest_dots() {
    let (moves, nodes) = strongest_game::<dots::Position>("5x5");
    assert_eq!(
        moves,
        "0 1 2 3 8 9 26 10 24 15 38 11 34 17 21 27 6 7 16 18 19 35 39 5 28 32 36 22 12 23 13 14 30 31 20 4 25 \
         29 33 37"
    );
    assert_eq!(nodes[..12], [1000; 12]);
    assert_eq!(nodes[12..24], [109, 1000, 1000, 1000, 585, 187, 79, 47, 21, 23, 7, 7]);
    assert_eq!(nodes[24..], [1, 1, 1, 2, 1, 1, 4, 6, 1, 1, 0, 1, 1, 1, 1, 0]);
}
