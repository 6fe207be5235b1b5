//! What the proofs of a position's openings really take, for the fitter of [`WORK`].

use super::children::{Children, Node, with_parity};
use super::lookahead::{HOPELESS, cost, work_of};
use super::net::Net;
use super::portable::Portable;
use super::prover::ChainProver;
use super::root::RootNet;
use super::weights::WORK;
use crate::dots::board::Board;
use crate::dots::structure::Chains;
use crate::search::exact::{Prover, Worker};

/// Less likely openings are seldom tried first, and dear to refute.
const LEAST_CHANCE: f32 = 0.25;
const TABLE_BYTES: usize = 1 << 20;

/// For each likely opening of a quiet board that does reach `target`: what [`WORK`] applies to, and what that
/// should come to, but for a constant.
pub fn proofs(prover: &ChainProver<u64>, board: &Board<u64>, target: i32) -> Vec<([f32; WORK.len()], f64)> {
    let root = RootNet::of(Chains::of(&prover.geometry, board));
    let (adviser, net) = (root.adviser.expect("a small board"), Net::<Portable, 32>::new(&root.plain));
    let node = Node::root(&net, root.independent, root.net_boxes as i16);
    let target = with_parity(target, node.boxes());
    let mut children = Children::new(net, node.boxes(), target);
    Worker::afresh(TABLE_BYTES, |worker| Ok(children.find(worker, &node, false)));
    let features: Vec<_> = adviser.consult(target, |features| {
        children
            .open()
            .iter()
            .filter_map(|&index| Some((index, features(children.opening(index))?)))
            .collect()
    });
    let proof = |index| {
        Worker::afresh(TABLE_BYTES, |worker| {
            let (child, rest) =
                (children.node(index), adviser.after(children.opening(index)).expect("a line"));
            let cost = cost(worker, child, &children, target);
            let result = child.offer.probe(target, |target| prover.probe(worker, &rest.board, target))?;
            let work = (worker.nodes() + 1) as f64 / f64::from(work_of(cost));
            Ok((result >= target && (1..HOPELESS).contains(&cost)).then(|| work.ln()))
        })
    };
    let likely = features.into_iter().filter(|(_, features)| features.chance() >= LEAST_CHANCE);
    likely.filter_map(|(index, features)| Some((features.0, proof(index).0?))).collect()
}
