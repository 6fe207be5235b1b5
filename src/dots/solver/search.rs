//! The null-window search of quiet positions.

use super::advice::Adviser;
use super::children::{Children, Node, with_parity};
use super::lanes::Lanes;
use super::lookahead;
use super::net::{Net, PlainNet};
use super::root::RootNet;
use crate::dots::structure::Endgame;
use crate::search::exact::{Bounds, Fork, Stop, Worker};

/// Workers divide the moves of a node with at least this many junctions, if they are few and if many.
const JUNCTIONS_TO_SHARE: [usize; 2] = [8, 5];
/// From this many junctions on, workers search two more moves together. What those leave in the table
/// shortens the proofs of the others, and there is enough work below to go round.
const JUNCTIONS_TO_STAY_TOGETHER: usize = 11;

/// Whether a position's value reaches `target`.
#[derive(Clone, Copy)]
struct NetQuestion<'a> {
    target: i32,
    /// Whether the answer is expected to be yes. Only speed depends on it.
    likely: bool,
    /// The same position as a board, while it is large enough for advice.
    adviser: Option<&'a Adviser<'a>>,
}

/// Probes a quiet position that fits a net.
pub fn probe<V: Lanes>(worker: &mut Worker<'_>, root: &RootNet, target: i32) -> Result<i32, Stop> {
    let RootNet { plain, junctions, independent, net_boxes, adviser, .. } = root;
    match junctions {
        0 => Ok(independent.value()),
        _ => in_narrowest::<V>(*junctions)(
            worker,
            plain,
            *independent,
            *net_boxes as i16,
            NetQuestion { target, likely: true, adviser: adviser.as_ref() },
        ),
    }
}

type Start = fn(&mut Worker<'_>, &PlainNet, Endgame, i16, NetQuestion) -> Result<i32, Stop>;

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
    net_boxes: i16,
    question: NetQuestion,
) -> Result<i32, Stop> {
    V::run(
        #[inline(always)]
        || {
            let net = Net::<V, N>::new(plain);
            probe_node(worker, &Node::root(&net, independent, net_boxes), &Children::new(net, 0, 0), question)
        },
    )
}

#[inline(always)]
fn probe_node<V: Lanes, const N: usize>(
    worker: &mut Worker<'_>,
    node: &Node,
    siblings: &Children<V, N>,
    question: NetQuestion,
) -> Result<i32, Stop> {
    let (table, boxes) = (worker.table(), node.boxes());
    let target = with_parity(question.target, boxes);
    let known = table.get(node.key).within(Bounds { lower: -boxes, upper: boxes });
    if let Some(bound) = known.answer(target) {
        return Ok(bound);
    }
    V::run(
        #[inline(always)]
        || {
            let (before, net) = (worker.nodes(), siblings.net_of(node));
            // A small position is met again more often, so its proof counts as dearer. So does one that falls
            // short, which decides any parent by itself.
            let dearness = 16_usize.saturating_sub(net.junction_count()) / 4;
            let result = expand(worker, node, net, boxes, NetQuestion { target, ..question })?;
            let result = with_parity(result - i32::from(result < target), boxes);
            let dearness = dearness + 2 * usize::from(result < target);
            table.learn(node.key, known, target, result, (worker.nodes() - before) << dearness);
            Ok(result)
        },
    )
}

#[inline(always)]
fn expand<V: Lanes, const N: usize>(
    worker: &mut Worker<'_>,
    node: &Node,
    net: Net<V, N>,
    boxes: i32,
    question: NetQuestion,
) -> Result<i32, Stop> {
    let (NetQuestion { target, likely, adviser }, junctions) = (question, net.junction_count());
    if N > 8 && junctions <= N / 2 {
        return in_narrowest::<V>(junctions)(
            worker,
            &net.compacted(),
            node.independent,
            node.net_boxes,
            question,
        );
    }
    let mut children = Children::new(net, boxes, target);
    if children.find(worker, node, likely) {
        worker.visit()?;
        return Ok(children.settled);
    }
    let adviser = adviser.filter(|_| N > 8 && junctions >= lookahead::JUNCTIONS_TO_ADVISE);
    if N > 8 && lookahead::pays(junctions, likely) {
        V::run(
            #[inline(always)]
            || lookahead::put_cheapest_first(worker, &mut children, target, adviser),
        )?;
    }
    let fork = Fork {
        key: node.key,
        target,
        large: junctions >= JUNCTIONS_TO_SHARE[usize::from(worker.is_one_of_many())],
        joint_moves: u8::from(likely) + 2 * u8::from(junctions >= JUNCTIONS_TO_STAY_TOGETHER),
        moves: children.count() as u16,
    };
    // Threads may know the same position by different numberings, but not by different keys.
    let name = |index| (children.node(index).key.digest() >> 32) as u32;
    let (result, _) = worker.first_reaching(
        fork,
        children.open(),
        name,
        #[inline(always)]
        |worker, index| {
            worker.visit()?;
            // Once the first move has failed, the rest are expected to fail too.
            let (child, likely) = (children.node(index), !likely || index != children.open()[0]);
            let adviser = adviser.and_then(|adviser| adviser.after(children.opening(index)));
            child.offer.probe(
                target,
                #[inline(always)]
                |target| {
                    probe_node(
                        worker,
                        child,
                        &children,
                        NetQuestion { target, likely, adviser: adviser.as_ref() },
                    )
                },
            )
        },
    )?;
    Ok(result.max(children.settled))
}
