//! The order of a large node's children: by how much of each one's proof the table already holds, and at the
//! largest nodes by the network's advice too.

use arrayvec::ArrayVec;

use super::advice::Adviser;
use super::children::{Children, MAX_CHILDREN, Node, with_parity};
use super::lanes::Lanes;
use super::weights::LOOKAHEAD;
use crate::search::exact::{Stop, Worker};

/// Only this many of the first children are weighed, in the static order and in the network's.
const CANDIDATES: usize = 8;

/// The cost of a child that is known to fall short.
pub const HOPELESS: i32 = 1000;

/// The network takes as long as a hundred nodes, which no node with fewer junctions repays.
pub const JUNCTIONS_TO_ADVISE: usize = 11;

/// Small nodes do not repay the look-ups. The largest get them even if they are expected to fail: a
/// search that starts again expects other things, and must still find its half-made proofs.
#[inline(always)]
pub fn pays(junctions: usize, likely: bool) -> bool {
    junctions >= if likely { 10 } else { 12 }
}

/// The network does not repay a node whose cheapest child is nearly proven, unless the node is very large.
#[inline(always)]
fn advice_pays(junctions: usize, least_cost: i32) -> bool {
    least_cost >= 200 - 40 * (junctions - JUNCTIONS_TO_ADVISE) as i32
}

/// How the work of a proof grows with the cost of its open replies. The fit of the rest rests on this.
pub fn work_of(cost: i32) -> f32 {
    (cost + 16).pow(2) as f32
}

#[inline(always)]
pub fn put_cheapest_first<V: Lanes, const N: usize>(
    worker: &mut Worker<'_>,
    children: &mut Children<V, N>,
    target: i32,
    adviser: Option<&Adviser<'_>>,
) -> Result<(), Stop> {
    let [per_place, ..] = LOOKAHEAD.get().map(i32::from);
    let mut weighed = ArrayVec::<(i32, u8, i32), CANDIDATES>::new();
    for (place, &index) in children.open().iter().take(CANDIDATES).enumerate() {
        worker.visit()?;
        let cost = cost(worker, children.node(index), children, target);
        weighed.push((place as i32 * per_place + cost, index, cost));
    }
    let least_cost = weighed.iter().map(|&(.., cost)| cost).min().unwrap_or(HOPELESS);
    if let Some(adviser) = adviser.filter(|_| advice_pays(children.net.junction_count(), least_cost)) {
        let known = |child| weighed.iter().find(|&&(_, index, _)| index == child).map(|&(.., cost)| cost);
        return follow_advice(worker, children, target, adviser, known);
    }
    weighed.sort_unstable();
    children.put_in_order(weighed.into_iter().map(|(_, index, _)| index));
    Ok(())
}

/// The network chooses the candidates, and their open replies then correct its estimates. Some [`cost`]s are `known`.
#[inline(always)]
fn follow_advice<V: Lanes, const N: usize>(
    worker: &mut Worker<'_>,
    children: &mut Children<V, N>,
    target: i32,
    adviser: &Adviser<'_>,
    known: impl Fn(u8) -> Option<i32>,
) -> Result<(), Stop> {
    let mut order: ArrayVec<_, MAX_CHILDREN> = adviser.consult(target, |features| {
        let cost = |index| features(children.opening(index)).map_or(f32::MAX, |features| features.cost());
        children.open().iter().map(|&index| (cost(index), index)).collect()
    });
    let sort = |order: &mut [(f32, u8)]| order.sort_by(|one, other| one.0.total_cmp(&other.0));
    sort(&mut order);
    for (place, (expected, index)) in order.iter_mut().enumerate() {
        let mut known = known(*index);
        if known.is_none() && place < CANDIDATES {
            worker.visit()?;
            known = Some(cost(worker, children.node(*index), children, target));
        }
        *expected = known.filter(|&cost| cost < HOPELESS).map_or(f32::MAX, |cost| *expected * work_of(cost));
    }
    sort(&mut order);
    children.put_in_order(order.into_iter().map(|(_, index)| index));
    Ok(())
}

/// A guess at the work of proving that the move to `child` reaches `target`.
#[inline(always)]
pub fn cost<V: Lanes, const N: usize>(
    worker: &mut Worker<'_>,
    child: &Node,
    siblings: &Children<V, N>,
    target: i32,
) -> i32 {
    let boxes = child.boxes();
    let target = with_parity(child.offer.first_target(target), boxes);
    if target > boxes {
        return 0;
    }
    if child.offer.declinable > 0 || target <= -boxes {
        return HOPELESS;
    }
    let mut replies = Children::new(siblings.net_of(child), boxes, target);
    if replies.find(worker, child, false) {
        return HOPELESS;
    }
    let [_, safe, sacrifice] = LOOKAHEAD.get().map(i32::from);
    let cost = |&reply: &u8| if replies.node(reply).offer.boxes == 0 { safe } else { sacrifice };
    replies.open().iter().map(cost).sum()
}
