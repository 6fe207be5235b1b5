//! The paths that only large positions take, run on small positions against the
//! usual portable path, which the tests of the library hold to the naive reference.

use std::sync::Arc;

use fastrand::Rng;

use super::children::{Children, Node, with_parity};
use super::lanes::{Lanes, LanesTest};
use super::lookahead::JUNCTIONS_TO_ADVISE;
use super::net::{Net, PlainNet, SLOTS, UNUSED, WITHOUT_SLOT};
use super::portable::Portable;
use super::prover::ChainProver;
use super::root::RootNet;
use super::search;
use crate::bits::{Bits, Cpu};
use crate::dots::board::Board;
use crate::dots::geometry::{Geometry, Size};
use crate::dots::structure::{Chains, take_all};
use crate::search::exact::{Bounds, Prover, Stop, Worker};

type Probe<'a> = &'a dyn Fn(&mut Worker<'_>, &ChainProver<u64>, &Board<u64>, i32) -> Result<i32, Stop>;

fn root_of<'a>(prover: &'a ChainProver<u64>, board: &'a Board<u64>) -> RootNet<'a> {
    RootNet::of(Chains::of(&prover.geometry, board))
}

/// The result and the nodes.
fn on_a_fresh_table(probe: impl FnOnce(&mut Worker<'_>) -> Result<i32, Stop>) -> (i32, u64) {
    Worker::afresh(1 << 14, probe)
}

/// Quiet positions with a junction.
fn cases(count: usize, chains: std::ops::Range<usize>) -> Vec<(ChainProver<u64>, Board<u64>)> {
    let mut rng = Rng::with_seed(1);
    let random = || {
        let geometry = Geometry::new(Size { rows: rng.usize(2..7), columns: 6 });
        let free = u64::of((0..geometry.size.lines()).filter(|_| rng.u8(..100) < 65));
        let (_, board) = take_all(&geometry, &Board { free });
        (ChainProver { geometry: Arc::new(geometry), cpu: Cpu::PORTABLE }, board)
    };
    let suits = |(prover, board): &_| chains.contains(&root_of(prover, board).net_chains);
    std::iter::repeat_with(random).filter(suits).take(count).collect()
}

fn assert_answers_as_usual(probe: Probe<'_>) {
    for (prover, board) in cases(100, 3..13) {
        for target in -4..=5 {
            let usual = on_a_fresh_table(|worker| prover.probe(worker, &board, target)).0;
            let other = on_a_fresh_table(|worker| probe(worker, &prover, &board, target)).0;
            assert_eq!(other >= target, usual >= target, "{:?} {board:?} {target}", prover.geometry.size);
        }
    }
}

/// The search, kept from moving to narrower rows.
fn in_rows<V: Lanes, const N: usize>(
    worker: &mut Worker<'_>,
    node: &Node,
    net: &Net<V, N>,
    target: i32,
) -> Result<i32, Stop> {
    let boxes = node.boxes();
    let target = with_parity(target, boxes);
    let bounds = Bounds { lower: -boxes, upper: boxes };
    if let Some(bound) = bounds.answer(target) {
        return Ok(bound);
    }
    let mut children = Children::new(*net, boxes, target);
    children.find(worker, node, true);
    let mut best = children.settled;
    for child in children.open().iter().map(|&index| children.node(index)) {
        if best < target {
            best = best.max(
                child
                    .offer
                    .probe(target, |target| in_rows(worker, child, &children.net_of(child), target))?,
            );
        }
    }
    let best = with_parity(if best >= target { best } else { best - 1 }, boxes);
    worker.table().learn(node.key, bounds, target, best, 1);
    Ok(best)
}

fn assert_wide_rows_answer_as_usual<V: Lanes, const N: usize>() {
    assert_answers_as_usual(&|worker, prover, board, target| {
        let root = root_of(prover, board);
        let net = Net::<V, N>::new(&root.plain);
        in_rows(worker, &Node::root(&net, root.independent, root.net_boxes as i16), &net, target)
    });
}

struct WideRows;

impl LanesTest for WideRows {
    fn on<V: Lanes>(self) {
        assert_wide_rows_answer_as_usual::<V, 16>();
        assert_wide_rows_answer_as_usual::<V, 32>();
    }
}

#[test]
fn wide_portable_rows_answer_as_usual() {
    WideRows.on::<Portable>();
}

#[cfg(target_arch = "x86_64")]
#[test]
fn wide_avx2_rows_answer_as_usual() {
    assert!(super::avx2::check(WideRows), "this processor has no AVX2; run `cargo test -- --skip avx2`");
}

#[cfg(target_arch = "x86_64")]
#[test]
fn wide_ssse3_rows_answer_as_usual() {
    assert!(super::ssse3::check(WideRows), "this processor has no SSSE3");
}

#[test]
fn the_search_on_the_board_answers_as_usual() {
    assert_answers_as_usual(&|worker, prover, board, target| prover.probe_oversized(worker, board, target));
}

/// The junctions, their chains and their boxes.
fn shape<V: Lanes, const N: usize>(net: &Net<V, N>) -> [[[u8; 32]; SLOTS]; 2] {
    let PlainNet { to, mut len, .. } = net.compacted();
    let mut goals = to.map(|row| row.map(|end| end & WITHOUT_SLOT));
    for junction in 0..32 {
        let mut used = Vec::from_iter((0..SLOTS).map(|slot| (goals[slot][junction], len[slot][junction])));
        used.sort_by_key(|&(goal, _)| goal == UNUSED & WITHOUT_SLOT);
        for (slot, chain) in used.into_iter().enumerate() {
            (goals[slot][junction], len[slot][junction]) = chain;
        }
    }
    [goals, len]
}

#[test]
fn the_board_for_advice_follows_the_net_to_the_end_of_a_game() {
    let (mut rng, mut openings) = (Rng::with_seed(2), 0);
    for (prover, board) in cases(200, 10..40) {
        let root = root_of(&prover, &board);
        let (Some(mut adviser), mut net) = (root.adviser, Net::<Portable, 32>::new(&root.plain)) else {
            continue;
        };
        let mut node = Node::root(&net, root.independent, root.net_boxes as i16);
        loop {
            // So low a target that few openings are ruled out.
            let mut children = Children::new(net, node.boxes(), 2 - node.boxes());
            on_a_fresh_table(|worker| Ok(children.find(worker, &node, false).into()));
            let Some(index) = rng.choice(0..children.count() as u8) else { break };
            let Some(after) = adviser.after(children.opening(index)) else {
                assert!(children.node(index).choice.is_none(), "only merged chains have no line");
                break;
            };
            (node, adviser, openings) = (*children.node(index), after, openings + 1);
            net = children.net_of(&node);
            let of_board = Net::<Portable, 32>::new(&root_of(&prover, &adviser.board).plain);
            assert_eq!(shape(&net), shape(&of_board), "{:?} {board:?}", prover.geometry.size);
        }
    }
    assert!(openings > 1000, "{openings}");
}

#[test]
fn the_likely_value_is_usually_the_value_and_small_positions_have_none() {
    let (mut asked, mut right) = (0, 0);
    for (prover, board) in cases(150, 22..26) {
        // With a line drawn, some have boxes on offer.
        let board = Board { free: board.free & (board.free - 1) };
        let Some(value) = prover.likely_value(&board).filter(|_| asked < 20) else { continue };
        let reaches =
            |target| Worker::afresh(1 << 22, |worker| prover.probe(worker, &board, target)).0 >= target;
        (asked, right) = (asked + 1, right + i32::from(reaches(value) && !reaches(value + 1)));
    }
    assert!(asked == 20 && right >= 14, "{right} of {asked}");
    assert!(cases(20, 3..13).iter().all(|(prover, board)| prover.likely_value(board).is_none()));
}

#[test]
fn advice_changes_no_answer_and_saves_nodes() {
    let is_large = |(prover, board): &_| root_of(prover, board).junctions > JUNCTIONS_TO_ADVISE;
    let mut nodes = [0, 0];
    for (prover, board) in cases(400, 24..28).into_iter().filter(is_large).take(12) {
        let roots = [root_of(&prover, &board), RootNet { adviser: None, ..root_of(&prover, &board) }];
        for target in [-1, 1] {
            let [with, without] = roots.each_ref().map(|root| {
                Worker::afresh(1 << 22, |worker| search::probe::<Portable>(worker, root, target))
            });
            assert_eq!(
                with.0 >= target,
                without.0 >= target,
                "{:?} {board:?} {target}",
                prover.geometry.size
            );
            nodes = [nodes[0] + with.1, nodes[1] + without.1];
        }
    }
    assert!(10 * nodes[0] < 9 * nodes[1], "{nodes:?}");
}
