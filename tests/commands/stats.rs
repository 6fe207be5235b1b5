//! `--stats` and `--tree`, against the searches that they show.

use std::fs;

use napkin::{Game, Heuristic, Search, Strategy, dots, sos};
use tempfile::TempDir;

use crate::common::{DOX, SOS, run_words};

const BOARD: &str = "3x4 B XX..X.XX.X.X..X.X ......";

fn after<'a>(text: &'a str, heading: &str) -> &'a str {
    text.split_once(heading).unwrap_or_else(|| panic!("{heading}: {text}")).1.lines().next().unwrap()
}

/// The mover's gain over a line of legal moves, and whether it is to move again.
fn follow<G: Game>(position: &mut G, line: &str) -> (f64, bool) {
    line.split(' ').fold((0.0, true), |(gain, is_own), mv| {
        let points = f64::from(position.play(mv.parse().unwrap()).unwrap());
        (if is_own { gain + points } else { gain - points }, is_own == (points > 0.0))
    })
}

#[test]
fn dox_shows_each_value_and_a_line_that_reaches_the_best() {
    for (plies, pruning) in [(1, "Y"), (3, "N"), (4, "Y"), (8, "N"), (99, "Y")] {
        let stats = run_words(DOX, &format!("{BOARD} {plies} {pruning} 1 --stats --memory 1"), "").err;
        let (board, plies): (dots::Position, u32) = (BOARD.parse().unwrap(), plies.min(8));
        assert!(after(&stats, "Depth: ").starts_with(&format!("{plies} pl")), "{stats}");
        let (line, best) =
            (after(&stats, "Line of play: "), after(&stats, "Value: ").split(' ').next().unwrap());
        assert_eq!(
            (line.split(' ').count(), follow(&mut board.clone(), line).0),
            (plies as usize, best.parse().unwrap())
        );

        let values = Vec::from_iter(after(&stats, "Each line's value: ").split(' '));
        assert_eq!(values.len(), board.moves_left());
        for (line, value) in values.into_iter().map(|pair| pair.split_once('=').unwrap()) {
            let mut position = board.clone();
            let (gain, is_own) = follow(&mut position, line);
            let search = Search::new(Strategy::Minimax).plies(plies - 1).heuristic(Heuristic::Points);
            let rest = position.search(&search).unwrap().value;
            assert_eq!(value.parse(), Ok(if is_own { gain + rest } else { gain - rest }), "{stats}");
        }
    }
    for plies in 1..4 {
        let done = run_words(DOX, &format!("{BOARD} {plies} Y 2 --stats"), "");
        let figure =
            |heading: &str| after(&done.err, heading).split(' ').next().unwrap().parse::<f64>().unwrap();
        assert_eq!(figure(&format!(" {}=", after(&done.out, "is "))), figure("Value: "), "{done:?}");
    }
    assert!(run_words(DOX, &format!("{BOARD} 9 Y 1 --memory 0"), "").refused().contains("--memory"));
}

/// The folder, and the arguments INPUT NODES OUTPUT.
fn sos_arguments(rows: &str, nodes: u32) -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("in"), rows.parse::<sos::Position>().unwrap().to_file_text()).unwrap();
    let arguments = format!("{0}/in {nodes} {0}/out", folder.path().display());
    (folder, arguments)
}

#[test]
fn sos_shows_its_depth_and_a_legal_line_and_plays_as_without() {
    let wide = "S--O--/--S---/------/O---S-/------/--S--O";
    for (rows, nodes, flags) in [
        ("S--SO-", 1000, ""),
        ("S--SO-", 0, "--strategy minimax"),
        (wide, 3000, ""),
        (wide, 0, ""),
        (wide, 500, "--dice --seed 1"),
    ] {
        let (_folder, arguments) = sos_arguments(rows, nodes);
        let done = run_words(SOS, &format!("{arguments} {flags} --stats"), "");
        assert_eq!(done.out, run_words(SOS, &format!("{arguments} {flags}"), "").ok());
        let (line, depth) = (after(&done.err, "Line of play: "), after(&done.err, "Depth: "));
        let (gain, _) = follow(&mut rows.parse::<sos::Position>().unwrap(), line);
        let plies: usize = depth.split(' ').next().unwrap().parse().unwrap();
        assert!(
            line.split(' ').count() <= plies.max(1) && (plies > 0) == (nodes > 0 || rows != wide),
            "{done:?}"
        );
        assert!(rows == wide || (gain, depth) == (1.0, "3 plies, the end of the game"), "{done:?}");
        assert!(nodes != 3000 || line.contains(' '), "{done:?}");
    }
}

/// The graph has the search's nodes, its value at the root, and its move in bold.
fn assert_draws<G: Game>(graph: &str, position: &G, search: &Search) {
    let choice = position.search(search).unwrap();
    assert_eq!(graph.matches("-> n").count() as u64, choice.nodes);
    let value: f64 = after(graph, "  n0 [label=\"MAX = ").split(['\\', '"']).next().unwrap().parse().unwrap();
    assert!((value - choice.value).abs() < 0.006, "{graph}");
    let bold = graph.lines().find(|line| line.starts_with("  n0 ->") && line.contains("penwidth")).unwrap();
    assert_eq!(bold.split(['"', ' ']).nth(6), Some(&choice.best.to_string()[..]));
}

#[test]
fn a_tree_is_the_textbook_search() {
    let (folder, arguments) = sos_arguments("S--SO-/OO-SSO", 1000);
    let (path, read) = (folder.path().join("tree"), |path| fs::read_to_string(path).unwrap());
    for (pruning, name, strategy) in
        [("N", "minimax", Strategy::Minimax), ("Y", "alphabeta", Strategy::AlphaBeta)]
    {
        for (number, heuristic) in [(1, Heuristic::Points), (2, Heuristic::Expert)] {
            run_words(DOX, &format!("{BOARD} 3 {pruning} {number} --tree {}", path.display()), "").ok();
            let (graph, search) = (read(&path), Search::new(strategy).plies(3).heuristic(heuristic));
            assert_draws(&graph, &BOARD.parse::<dots::Position>().unwrap(), &search);
            assert_eq!([graph.contains("cut-off"), graph.contains("(-∞, ∞)")], [pruning == "Y"; 2]);
        }
        run_words(SOS, &format!("{arguments} --strategy {name} --tree {}", path.display()), "").ok();
        assert_draws(
            &read(&path),
            &"S--SO-/OO-SSO".parse::<sos::Position>().unwrap(),
            &Search::new(strategy),
        );
    }
    let before = read(&path);
    let large = format!("5x5 A {} {} 30 N 1 --tree {}", ".".repeat(40), ".".repeat(16), path.display());
    assert!(run_words(DOX, &large, "").refused().contains("more than 2,000 nodes") && read(&path) == before);
    assert!(
        run_words(SOS, &format!("{arguments} --tree {}/in", folder.path().display()), "")
            .refused()
            .contains("twice")
    );

    let (_folder, arguments) = sos_arguments("4x4", 40);
    run_words(SOS, &format!("{arguments} --tree {}", path.display()), "").ok();
    assert!(read(&path).contains("Alpha-beta to 1 ply, 32 nodes"));
}
