//! The null-window search of quiet positions.

use super::children::{Children, Node, with_parity};
use super::lanes::Lanes;
use super::lookahead;
use super::net::{Net, PlainNet};
use super::root::RootNet;
use crate::dots::structure::Endgame;
use crate::search::exact::{Bounds, Entry, Fork, Stop, Worker};

/// Threads divide the moves of a node with at least this many junctions.
const JUNCTIONS_TO_SHARE: usize = 6;
/// The move that reaches the target is often the second or third, and work beside it would be wasted.
const JOINT_MOVES: u8 = 3;

/// Whether a position's value reaches `target`.
#[derive(Clone, Copy)]
struct Question {
    target: i32,
    /// Whether the answer is expected to be yes. Only speed depends on it.
    likely: bool,
}

/// Probes a quiet position that fits a net.
pub fn probe<V: Lanes>(worker: &mut Worker<'_>, root: &RootNet, target: i32) -> Result<i32, Stop> {
    let RootNet { plain, junctions, independent, net_boxes, .. } = root;
    match junctions {
        0 => Ok(independent.value()),
        _ => in_narrowest::<V>(*junctions)(
            worker,
            plain,
            *independent,
            *net_boxes,
            Question { target, likely: true },
        ),
    }
}

type Start = fn(&mut Worker<'_>, &PlainNet, Endgame, i32, Question) -> Result<i32, Stop>;

/// The search with the narrowest rows that hold this many junctions.
fn in_narrowest<V: Lanes>(junctions: usize) -> Start {
    match junctions {
        ..=8 => start::<V, 8>,
        9..=16 => start::<V, 16>,
        _ => start::<V, 32>,
    }
}

fn start<V: Lanes, const N: usize>(
    worker: &mut Worker<'_>,
    plain: &PlainNet,
    independent: Endgame,
    net_boxes: i32,
    question: Question,
) -> Result<i32, Stop> {
    let (net, node) = V::run(
        #[inline(always)]
        || {
            let net = Net::<V, N>::new(plain);
            (net, Node::root(&net, independent, net_boxes))
        },
    );
    probe_node(worker, &node, &net, question)
}

#[inline(always)]
fn probe_node<V: Lanes, const N: usize>(
    worker: &mut Worker<'_>,
    node: &Node,
    parent: &Net<V, N>,
    question: Question,
) -> Result<i32, Stop> {
    let boxes = node.boxes();
    let target = with_parity(question.target, boxes);
    let known = worker.table().get(node.key).map(|entry| entry.bounds);
    let mut bounds = known.unwrap_or(Bounds { lower: -boxes, upper: boxes });
    if let Some(bound) = bounds.answer(target) {
        return Ok(bound);
    }
    let before = worker.nodes();
    let result = V::run(
        #[inline(always)]
        || expand(worker, node, &node.net(parent), boxes, Question { target, ..question }),
    )?;
    let result = if result >= target { with_parity(result, boxes) } else { with_parity(result - 1, boxes) };
    bounds.learn(target, result);
    worker.table().put(node.key, Entry { bounds, hint: 0 }, worker.nodes() - before);
    Ok(result)
}

#[inline(always)]
fn expand<V: Lanes, const N: usize>(
    worker: &mut Worker<'_>,
    node: &Node,
    net: &Net<V, N>,
    boxes: i32,
    question: Question,
) -> Result<i32, Stop> {
    let Question { target, likely } = question;
    let junctions = (net.junctions() & Net::<V, N>::GROUP).count_ones() as usize;
    if N > 8 && junctions <= N / 2 {
        return in_narrowest::<V>(junctions)(
            worker,
            &net.compacted(),
            node.independent,
            node.net_boxes,
            question,
        );
    }
    let mut children = Children::new(worker.table(), boxes, target);
    if children.find(node, net, likely) {
        worker.visit()?;
        return Ok(children.settled);
    }
    if N > 8 && likely && junctions >= lookahead::FEWEST_JUNCTIONS {
        V::run(
            #[inline(always)]
            || lookahead::put_nearly_proven_first(worker, &mut children, net, target),
        )?;
    }
    let fork =
        Fork { key: node.key, target, large: junctions >= JUNCTIONS_TO_SHARE, joint_moves: JOINT_MOVES };
    // Threads may know the same position by different numberings, but not by different keys.
    let name = |index| children.node(index).key.digest() as u32;
    let (result, _) = worker.first_reaching(fork, &children.open, name, |worker, index| {
        worker.visit()?;
        // Once the first move has failed, the rest are expected to fail too.
        let (child, likely) = (children.node(index), !likely || index != children.open[0]);
        child.offer.probe(target, |target| probe_node(worker, child, net, Question { target, likely }))
    })?;
    Ok(result.max(children.settled))
}
