//! The Nimstring value of a board.
//!
//! A loony move always loses that game, so the players cut short chains until one of them cannot. Moves
//! in one cluster never affect another, so the value is the Nim sum of the clusters' values. Small
//! clusters are in the evaluation's table, and larger ones are searched.

pub mod graph;

use std::collections::HashMap;

use self::graph::{BORDER, Chain, Graph, LONG};
use super::board::Board;
use super::evaluation::clusters::MAX_SPARE;
use super::geometry::{Geometry, OUTSIDE};
use super::structure::{Chains, take_all};
use crate::Nim;
use crate::bits::{Bits, mix};
use crate::search::runtime::budget::Meter;

/// A cluster of more chains than this is not tried. The 27 lines of `dots 3x6` are out of reach already.
const MOST_CHAINS: usize = 28;

/// `None` if it is out of reach.
pub fn nim<B: Bits>(geometry: &Geometry<B>, board: &Board<B>, meter: Meter<'_>) -> Option<Nim> {
    let (offer, quiet) = take_all(geometry, board);
    if offer.declinable > 0 {
        return Some(Nim::Loony);
    }
    let chains = Chains::of(geometry, &quiet);
    let junctions = Vec::from_iter(chains.junctions());
    if junctions.len() > BORDER.into() {
        return None;
    }
    let number =
        |of_box| if of_box == OUTSIDE { BORDER } else { junctions.partition_point(|&at| at < of_box) as u8 };
    let with_ends = chains.all().filter_map(|chain| {
        let [one, other] = chain.ends?.map(|end| number(end.beyond));
        Some(Chain::new(one, other, chain.boxes.min(LONG.into()) as u8))
    });
    let mut graph = Graph(with_ends.collect());
    graph.detach_long_chains();
    NimSearch { known: HashMap::new(), meter }.sum(graph).map(Nim::Heap)
}

struct NimSearch<'a> {
    /// By the whole cluster and not by a hash of it, so that no value is a guess.
    known: HashMap<Graph, u8>,
    meter: Meter<'a>,
}

impl NimSearch<'_> {
    fn sum(&mut self, mut graph: Graph) -> Option<u8> {
        let mut sum = 0;
        while let Some(cluster) = take_cluster(&mut graph) {
            sum ^= self.value(cluster)?;
        }
        Some(sum)
    }

    fn value(&mut self, cluster: Graph) -> Option<u8> {
        let (cluster, junctions) = renumbered(cluster);
        let ends = cluster.0.iter().flat_map(|chain| chain.ends).filter(|&end| end < BORDER).count();
        match ends - 2 * junctions {
            // A short chain that touches no junction is one move.
            0 => return Some(1),
            1..=MAX_SPARE => return Some(cluster.cluster().0.value(junctions).nim),
            _ if cluster.0.len() > MOST_CHAINS => return None,
            _ => {}
        }
        if let Some(&value) = self.known.get(&cluster) {
            return Some(value);
        }
        let mut reached = 0u64;
        for (index, chain) in cluster.0.iter().enumerate() {
            if chain.length < LONG && cluster.0.get(index + 1) != Some(chain) {
                self.meter.visit().ok()?;
                reached |= 1 << self.sum(cluster.cut(index).0)?;
            }
        }
        Some(*self.known.entry(cluster).or_insert(reached.trailing_ones() as u8))
    }
}

/// Removes a chain, and all that junctions connect to it.
fn take_cluster(graph: &mut Graph) -> Option<Graph> {
    let mut cluster = vec![graph.0.pop()?];
    for next in 0.. {
        let Some(&Chain { ends, .. }) = cluster.get(next) else { break };
        let touches = |chain: &mut Chain| chain.ends.iter().any(|end| *end < BORDER && ends.contains(end));
        cluster.extend(graph.0.extract_if(.., touches));
    }
    Some(Graph(cluster))
}

/// The cluster with its junctions numbered by their surroundings, so that most twins become equal.
/// Also how many they are.
fn renumbered(Graph(mut chains): Graph) -> (Graph, usize) {
    let mut junctions =
        Vec::from_iter(chains.iter().flat_map(|chain| chain.ends).filter(|&end| end < BORDER));
    junctions.sort_unstable();
    junctions.dedup();
    let mut hashes = [0u64; BORDER as usize + 2];
    for _ in 0..3 {
        let before = hashes;
        for &Chain { ends: [one, other], length } in &chains {
            for (near, far) in [(one, other), (other, one)].into_iter().filter(|(near, _)| *near < BORDER) {
                let seen = mix(before[usize::from(far)] ^ u64::from(1 + length + 4 * u8::from(far < BORDER)));
                hashes[usize::from(near)] = hashes[usize::from(near)].wrapping_add(seen);
            }
        }
    }
    junctions.sort_by_key(|&junction| hashes[usize::from(junction)]);
    let number = |end: u8| junctions.iter().position(|&junction| junction == end).map_or(end, |at| at as u8);
    for chain in &mut chains {
        *chain = Chain::new(number(chain.ends[0]), number(chain.ends[1]), chain.length);
    }
    chains.sort_unstable();
    (Graph(chains), junctions.len())
}
