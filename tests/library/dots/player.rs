//! The Dots-and-Boxes evaluation and player, against the naive reference.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use napkin::dots::{Line, Position};
use napkin::unstable::dots::{
    GROUPS, MAX_SPARE, Rest, candidates, choose_by_estimates, features, group_of, walk, widened,
};
use napkin::unstable::{POINT, Width};
use napkin::{Game, Heuristic, Limits, Search, Strategy};

use crate::naive::{Dots, Naive, Oracle};

fn position(board: &Dots) -> Position {
    board.to_string().parse().unwrap()
}

fn estimate(position: &Position) -> i32 {
    features(position).estimate()
}

/// The lines of each box.
fn boxes(board: &Dots) -> Vec<[usize; 4]> {
    let (rows, columns) = (board.rows, board.columns);
    let lines = |row, column| {
        let (top, left) = (row * (columns - 1) + column, rows * (columns - 1) + column * (rows - 1) + row);
        [top, top + columns - 1, left, left + rows - 1]
    };
    (0..rows - 1).flat_map(|row| (0..columns - 1).map(move |column| lines(row, column))).collect()
}

fn most_free_lines(board: &Dots) -> usize {
    let free = |lines: &[usize; 4]| lines.iter().filter(|&&line| !board.drawn[line]).count();
    boxes(board).iter().map(free).max().unwrap_or(0)
}

/// Up to `free` lines with no junction: first the loops around some blocks of boxes, then chains.
fn chains_and_loops(rows: usize, columns: usize, free: usize, rng: &mut Rng) -> Dots {
    let mut board = Dots::blank(rows, columns);
    board.drawn.fill(true);
    let lines = boxes(&board);
    let erase = |board: &mut Dots, erased: &[usize]| {
        let mut opened = board.clone();
        erased.iter().for_each(|&line| opened.drawn[line] = false);
        if most_free_lines(&opened) <= 2 && opened.moves().len() <= free {
            *board = opened;
        }
    };
    for _ in 0..rng.usize(..4) {
        let width = rng.usize(2..=3);
        let first = rng.usize(..rows - 2) * (columns - 1) + rng.usize(..columns - width);
        let mut ring = vec![lines[first][1], lines[first + width - 1][1]];
        ring.extend((first..first + width - 1).flat_map(|top| [lines[top][3], lines[top + columns - 1][3]]));
        erase(&mut board, &ring);
    }
    for _ in 0..100 {
        let line = rng.usize(..board.drawn.len());
        erase(&mut board, &[line]);
    }
    board
}

/// Random safe lines, and then any, until `free` lines are left.
fn careful(rows: usize, columns: usize, free: usize, rng: &mut Rng) -> Dots {
    let mut board = Dots::blank(rows, columns);
    let (lines, mut order) = (boxes(&board), board.moves());
    rng.shuffle(&mut order);
    let mut left = order.len();
    for (only_safe, &line) in
        [true, false].into_iter().flat_map(|safe| order.iter().map(move |line| (safe, line)))
    {
        let is_roomy = |sides: &[usize; 4]| sides.iter().filter(|&&side| !board.drawn[side]).count() > 2;
        let is_safe = lines.iter().filter(|sides| sides.contains(&line)).all(is_roomy);
        if left > free && !board.drawn[line] && (is_safe || !only_safe) {
            board.drawn[line] = true;
            left -= 1;
        }
    }
    board
}

/// Boards of every stage and many sizes, with captures on offer in many.
fn assorted(count: usize, seed: u64) -> impl Iterator<Item = Dots> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(move |index| {
        let (rows, columns) = (rng.usize(1..=9), rng.usize(1..=9));
        let lines = Dots::blank(rows, columns).drawn.len();
        match index % 2 {
            0 => careful(rows, columns, lines * rng.usize(38..65) / 100, &mut rng),
            _ => Dots::scattered(rows, columns, rng.usize(..40), &mut rng),
        }
    })
}

#[test]
fn chains_and_loops_are_valued_exactly_opened_or_not() {
    let mut rng = Rng::with_seed(1);
    let mut declined = HashSet::new();
    for _ in 0..40 {
        let start = chains_and_loops(rng.usize(3..=5), rng.usize(4..=5), 13, &mut rng);
        let mut oracle = Oracle::new();
        for _ in 0..30 {
            let mut board = start.clone();
            while let Some(line) = rng.choice(board.moves()) {
                let found = features(&position(&board));
                assert_eq!(found.estimate(), oracle.value(&board) * POINT, "{board}");
                if found.offer.gain_by_declining(found.rest.estimate_by(|_| 0), POINT) > 0 {
                    declined.insert(found.offer.declinable);
                }
                board = board.after(line).0;
            }
            assert_eq!(estimate(&position(&board)), 0);
        }
    }
    assert!(declined.contains(&2), "no position called for declining");
}

#[test]
fn the_last_four_of_a_loop_are_declined_when_that_pays() {
    // An opened loop of four boxes beside a chain of eight.
    let board = Dots::parse("3x7 A XX.XXXX.XXX.XX.XXXXX..XX......XX");
    let found = features(&position(&board));
    assert_eq!((found.offer.boxes, found.offer.declinable), (4, 4));
    assert_eq!(found.estimate(), Oracle::new().value(&board) * POINT);
    assert_eq!(found.estimate(), 4 * POINT);
}

/// Nimstring, where boxes count for nothing and whoever must move on a full board loses.
fn wins_nimstring(board: &Dots, known: &mut HashMap<Dots, bool>) -> bool {
    if let Some(&wins) = known.get(board) {
        return wins;
    }
    let wins = board.moves().into_iter().any(|line| {
        let (after, points) = board.after(line);
        wins_nimstring(&after, known) == (points > 0)
    });
    known.insert(board.clone(), wins);
    wins
}

#[test]
fn the_table_knows_who_wins_control() {
    let mut rng = Rng::with_seed(2);
    let mut seen = HashSet::new();
    for round in 0..16 {
        let (rows, columns) = [(3, 4), (4, 4), (3, 5), (2, 7)][round % 4];
        let mut known = HashMap::new();
        wins_nimstring(&careful(rows, columns, 16, &mut rng), &mut known);
        for (board, wins) in known {
            let found = features(&position(&board));
            if let Rest::Contested(fight) = found.rest
                && found.offer.boxes == 0
                && fight.unlisted_spare == 0
            {
                assert_eq!(fight.nim != 0, wins, "{board}");
                seen.insert((fight.spare, wins));
            }
        }
    }
    assert!(
        (1..=MAX_SPARE as i32).all(|spare| seen.contains(&(spare, true)) && seen.contains(&(spare, false)))
    );
}

/// On boards too large for the reference, the verdicts must still agree with each other.
#[test]
fn control_is_won_exactly_when_some_move_leaves_it_lost() {
    let verdict = |position: &Position| {
        let found = features(position);
        match found.rest {
            _ if found.offer.declinable > 0 => Some(true),
            Rest::Contested(fight) => (fight.unlisted_spare == 0).then_some(fight.nim != 0),
            Rest::Endgame(independent) => Some(independent.short_chains.iter().sum::<i32>() % 2 == 1),
            Rest::Open => None,
        }
    };
    let mut checked = 0;
    for board in assorted(4000, 3) {
        let before = position(&board);
        let Some(wins) = verdict(&before).filter(|_| features(&before).offer.boxes == 0) else {
            continue;
        };
        if board.rows > 1 && board.columns > 1 {
            let leaves_it_lost = |line| {
                let mut after = before.clone();
                after.play(line).unwrap();
                !verdict(&after).unwrap()
            };
            assert_eq!(before.moves().into_iter().any(leaves_it_lost), wins, "{board}");
            checked += 1;
        }
    }
    assert!(checked > 500, "{checked}");
}

#[test]
fn estimates_agree_on_mirrored_boards_and_at_every_width() {
    for board in assorted(3000, 4) {
        let expected = estimate(&position(&board));
        for image in [board.mirrored(), board.transposed(), board.transposed().mirrored()] {
            assert_eq!(estimate(&position(&image)), expected, "{board}");
        }
        for width in Width::ALL {
            assert_eq!(estimate(&widened(&position(&board), width)), expected, "{board}");
        }
    }
}

#[test]
fn the_graph_finds_what_the_walk_finds() {
    for board in assorted(3000, 10) {
        let ((offer, in_chains), found) = (walk(&position(&board)), features(&position(&board)));
        assert_eq!(found.offer, offer, "{board}");
        let short = |[ones, twos]: [i32; 2]| ones + 2 * twos;
        match found.rest {
            Rest::Endgame(rest) => assert_eq!(rest.boxes + short(rest.short_chains), in_chains, "{board}"),
            Rest::Contested(fight) => {
                assert!(fight.boxes + short(fight.independent.short_chains) > in_chains)
            }
            Rest::Open => {}
        }
    }
}

#[test]
fn the_player_may_decline_exactly_what_the_evaluation_prices() {
    let mut costs = HashSet::new();
    for board in assorted(30_000, 15) {
        let mut position = position(&board);
        let priced = features(&position).offer.declinable;
        while features(&position).offer.boxes > 0 && candidates(&position).len() == 1 {
            position.play(candidates(&position)[0]).unwrap();
        }
        assert_eq!(features(&position).offer.boxes, priced, "{board}");
        costs.insert(priced);
    }
    assert_eq!(costs, HashSet::from([0, 2, 4]));
}

#[test]
fn declining_is_priced_rightly_where_offers_meet_in_one_box() {
    let board = Dots::parse("6x6 A XXXXXXX.XXXX.XXXXXXXXXXXXXXXXXXXXX.XX.X.XX.X.XX.X.XX.X.XXXX.");
    assert_eq!((estimate(&position(&board)), Oracle::new().value(&board)), (4 * POINT, 4));
    let mut rng = Rng::with_seed(16);
    for _ in 0..300 {
        let (mut board, mut oracle) = (Dots::scattered(4, rng.usize(3..=5), 11, &mut rng), Oracle::new());
        while let Some(line) = rng.choice(board.moves()) {
            let found = features(&position(&board));
            if matches!(found.rest, Rest::Endgame(_)) {
                assert_eq!(found.estimate(), oracle.value(&board) * POINT, "{board}");
            }
            board = board.after(line).0;
        }
    }
}

/// The groups that the pairs join some items into, as one leader for each item.
fn leaders(items: usize, pairs: &[[usize; 2]]) -> Vec<usize> {
    let mut leaders: Vec<usize> = (0..items).collect();
    for pair in pairs {
        let [kept, dropped] = pair.map(|item| leaders[item]);
        leaders.iter_mut().filter(|leader| **leader == dropped).for_each(|leader| *leader = kept);
    }
    leaders
}

/// By Euler's formula, each line that joins two boxes already joined makes one more ring or loop.
#[test]
fn every_ring_is_found_once() {
    let (mut total, mut rims) = (0, 0);
    for board in assorted(4000, 11) {
        let (found, boxes) = (features(&position(&board)), boxes(&board));
        let (0, Rest::Contested(fight)) = (found.offer.boxes, found.rest) else { continue };
        let beside = |line: usize| (0..boxes.len()).filter(|&of_box| boxes[of_box].contains(&line)).collect();
        let lines: Vec<Vec<usize>> = board.moves().into_iter().map(beside).collect();
        let pairs: Vec<[usize; 2]> = lines.iter().filter_map(|line| line[..].try_into().ok()).collect();
        let leaders = leaders(boxes.len(), &pairs);
        let closed = pairs.len() + HashSet::<&usize>::from_iter(&leaders).len() - boxes.len();
        // A part with a junction and no way to the border also has its rim.
        let is_junction = |&of_box: &usize| lines.iter().filter(|line| line.contains(&of_box)).count() > 2;
        let mut cut_off: HashSet<usize> =
            (0..boxes.len()).filter(is_junction).map(|of_box| leaders[of_box]).collect();
        cut_off.retain(|&part| !lines.iter().any(|line| line.len() == 1 && leaders[line[0]] == part));
        let rings = fight.rings + fight.open_rings;
        assert_eq!((rings + fight.independent.loops) as usize, closed + cut_off.len(), "{board}");
        (total, rims) = (total + rings, rims + cut_off.len());
    }
    assert!(total > 500 && rims > 0, "{total} rings, {rims} rims");
}

/// Each junction of a quiet board, with the boxes of each of its chains and the junction at the far end.
fn junctions(board: &Dots) -> HashMap<usize, Vec<(usize, Option<usize>)>> {
    let free = |lines: &[usize; 4]| lines.iter().copied().filter(|&line| !board.drawn[line]).collect();
    let free: Vec<Vec<usize>> = boxes(board).iter().map(free).collect();
    let follow = |mut at: usize, mut line: usize| {
        let mut length = 0;
        loop {
            match (0..free.len()).find(|&next| next != at && free[next].contains(&line)) {
                Some(next) if free[next].len() == 2 => {
                    (at, line, length) = (next, free[next][0] + free[next][1] - line, length + 1);
                }
                end => return (length, end),
            }
        }
    };
    let chains = |junction: usize| free[junction].iter().map(|&line| follow(junction, line)).collect();
    (0..free.len()).filter(|&of_box| free[of_box].len() > 2).map(|of_box| (of_box, chains(of_box))).collect()
}

/// The reference does not know the catalogue's numbers. So boards with the same junctions must get the
/// same numbers, and others different ones.
#[test]
fn clusters_and_the_shapes_of_junctions_are_those_of_a_plain_walk() {
    let (mut numbers_of, mut shapes_of, mut repeats, mut large) = (HashMap::new(), HashMap::new(), 0, 0);
    for board in assorted(4000, 14) {
        let found = features(&position(&board));
        let (0, Rest::Contested(fight)) = (found.offer.boxes, found.rest) else { continue };
        let junctions = junctions(&board);
        let is_member = |of_box: &usize| junctions[of_box].iter().filter(|chain| chain.0 > 2).count() < 2;
        let members: Vec<usize> = junctions.keys().copied().filter(is_member).collect();
        let mut pairs = Vec::new();
        for &member in &members {
            let short = junctions[&member].iter().filter(|chain| chain.0 <= 2);
            pairs.extend(short.filter_map(|chain| chain.1.filter(is_member)).map(|other| [member, other]));
        }
        let (leaders, mut spare) = (leaders(boxes(&board).len(), &pairs), HashMap::new());
        for member in &members {
            *spare.entry(leaders[*member]).or_insert(0) += junctions[member].len() - 2;
        }
        let (listed, unlisted): (Vec<usize>, Vec<usize>) = spare.values().partition(|&&n| n <= MAX_SPARE);
        let counts = (fight.clusters as usize, fight.unlisted_spare as usize);
        assert_eq!(counts, (listed.len(), unlisted.iter().sum()), "{board}");
        large += unlisted.len();

        let shape = |(junction, chains): (&usize, &Vec<(usize, Option<usize>)>)| {
            let side =
                |&(length, end): &(usize, Option<usize>)| (length.min(3), end.filter(is_member).is_some());
            let mut sides: Vec<(usize, bool)> = chains.iter().map(side).collect();
            sides.sort_unstable();
            (is_member(junction) && spare[&leaders[*junction]] > MAX_SPARE, sides)
        };
        let is_junction = |&number: &u16| GROUPS[group_of(number)].1 == "junction shapes";
        let mut numbers: Vec<u16> = fight.shapes.numbers().iter().copied().filter(is_junction).collect();
        let mut shapes: Vec<_> = junctions.iter().map(shape).collect();
        numbers.sort_unstable();
        shapes.sort_unstable();
        assert_eq!(numbers.len(), shapes.len(), "{board}");
        repeats += usize::from(shapes.len() > 1 && numbers_of.contains_key(&shapes));
        assert_eq!(*numbers_of.entry(shapes.clone()).or_insert(numbers.clone()), numbers, "{board}");
        assert_eq!(*shapes_of.entry(numbers).or_insert(shapes.clone()), shapes, "{board}");
    }
    assert!(repeats > 100 && large > 100, "{repeats} repeats, {large} large clusters");
}

#[test]
fn estimates_are_near_the_values_of_small_boards() {
    let mut rng = Rng::with_seed(12);
    for (rows, columns, free) in [(2, 2, 4), (2, 3, 7), (2, 6, 14), (3, 3, 12), (3, 4, 14), (4, 4, 15)] {
        let (mut oracle, mut misses) = (Oracle::new(), Vec::new());
        let start = careful(rows, columns, free, &mut rng);
        for _ in 0..20 {
            let mut board = start.clone();
            while let Some(line) = rng.choice(board.moves()) {
                if matches!(features(&position(&board)).rest, Rest::Contested(_)) {
                    misses.push((estimate(&position(&board)) - oracle.value(&board) * POINT).abs());
                }
                board = board.after(line).0;
            }
        }
        let mean = misses.iter().sum::<i32>() / misses.len() as i32;
        assert!(mean < POINT, "{rows}x{columns} misses by {mean} 256ths");
    }
}

#[test]
fn the_middle_game_is_judged_and_no_estimate_exceeds_the_board() {
    let mut rng = Rng::with_seed(13);
    let estimates = (0..50).map(|_| estimate(&position(&careful(6, 6, 42, &mut rng))));
    assert!(estimates.collect::<HashSet<i32>>().len() > 40);
    for (rows, columns) in [(2, 30), (2, 342), (3, 20), (5, 5), (7, 7), (10, 10), (15, 15), (23, 23)] {
        let lines = Dots::blank(rows, columns).drawn.len();
        for percent in (40..=100).step_by(2) {
            let board = careful(rows, columns, lines * percent / 100, &mut rng);
            assert!(estimate(&position(&board)).abs() <= boxes(&board).len() as i32 * POINT, "{board}");
        }
    }
}

#[test]
fn the_explanation_adds_up_to_the_estimate() {
    for board in assorted(1000, 5) {
        let total: f64 = position(&board).explain().iter().map(|term| term.points).sum();
        assert_eq!(total * f64::from(POINT), f64::from(estimate(&position(&board))), "{board}");
    }
}

#[test]
fn pruning_changes_neither_move_nor_value() {
    for board in assorted(120, 6).filter(|board| (1..40).contains(&board.moves().len())) {
        let [plain, pruned] = [Strategy::Minimax, Strategy::Fastest]
            .map(|strategy| position(&board).search(&Search::new(strategy).plies(3)).unwrap());
        assert_eq!((plain.best, plain.value), (pruned.best, pruned.value), "{board}");
    }
}

#[test]
fn the_selective_search_leaves_out_no_move_that_matters() {
    let mut rng = Rng::with_seed(7);
    for round in 0..45 {
        let (rows, columns) = (rng.usize(3..=4), rng.usize(4..=5));
        let start = match round % 3 {
            0 => chains_and_loops(rows, columns, 13, &mut rng),
            1 => careful(rows, 4, 13, &mut rng),
            _ => Dots::scattered(rows - 1, columns, 12, &mut rng),
        };
        let mut oracle = Oracle::new();
        for _ in 0..6 {
            let mut board = start.clone();
            while let Some(line) = rng.choice(board.moves()) {
                let Line(chosen) = choose_by_estimates(&position(&board), &Limits::none()).best;
                assert_eq!(oracle.value_of(&board, chosen), oracle.value(&board), "{board}: {chosen}");
                board = board.after(line).0;
            }
        }
    }
}

#[test]
fn any_budget_gets_a_legal_move_on_any_board() {
    let mut rng = Rng::with_seed(8);
    for (rows, columns) in [(1, 9), (2, 2), (2, 342), (8, 8), (23, 23)] {
        let lines = Dots::blank(rows, columns).drawn.len();
        for (percent, nodes) in [(100, 0), (100, 300), (60, 1), (55, 300), (45, 300), (30, 300)] {
            let board = careful(rows, columns, lines * percent / 100, &mut rng);
            let choice = choose_by_estimates(&position(&board), &Limits::none().nodes(nodes));
            assert!(!board.drawn[choice.best.0] && choice.nodes <= nodes, "{board}");
        }
    }
}

#[test]
fn the_evaluation_beats_counting_boxes() {
    let (mut rng, mut wins) = (Rng::with_seed(9), 0);
    for game in 0..20 {
        let mut position = position(&careful(6, 6, 55 + game % 2, &mut rng));
        let expert = position.mover();
        while position.moves_left() > 0 {
            let heuristic = if position.mover() == expert { Heuristic::Expert } else { Heuristic::Points };
            let search = Search::new(Strategy::Fastest).plies(3).heuristic(heuristic);
            position.play(position.search(&search).unwrap().best).unwrap();
        }
        wins += usize::from((0..25).filter(|&of_box| position.owner(of_box) == Some(expert)).count() > 12);
    }
    assert!(wins >= 19, "{wins} wins in 20 games");
}
