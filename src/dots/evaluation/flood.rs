//! Finding the clusters of a graph, as sets of junctions in one word.

use super::clusters::{Cluster, ClusterValue, MAX_SPARE};
use crate::bits::Bits;
use crate::dots::structure::{ChainGraph, Edge, LONG};

/// The number of a box that is in no cluster. That includes a junction with two long chains: it ends
/// up in a long chain, so to its short ones it is the border.
const NONE: u8 = 63;

/// What a flood finds of one cluster.
pub struct Found {
    pub members: u64,
    pub spare: i32,
    pub long_chains: i32,
    /// The rings of short chains.
    pub rings: i32,
    /// `None` if it is too large for the table.
    pub value: Option<ClusterValue>,
}

#[derive(Clone, Copy, Default)]
struct Member {
    /// The junctions at the ends of its short chains.
    neighbours: u64,
    of_box: u16,
    /// Its spare lines, its long chains and its chains within the cluster, in ten bits each.
    counts: u32,
}

pub struct Flood<'a, const N: usize> {
    graph: &'a ChainGraph<N>,
    numbers: [u8; N],
    members: [Member; 64],
    unseen: u64,
}

impl<'a, const N: usize> Flood<'a, N> {
    #[inline(always)]
    pub fn new(graph: &'a ChainGraph<N>) -> Self {
        Self { graph, numbers: [NONE; N], members: [Member::default(); 64], unseen: 0 }
    }

    /// Numbers the junctions that are in clusters. `None` if a word cannot hold them.
    #[inline(always)]
    pub fn number(&mut self) -> Option<()> {
        let mut count = 0;
        for junction in self.graph.junctions() {
            let is_member = self.graph.long_chains(junction) < 2;
            self.numbers[junction % N] = if is_member { count as u8 } else { NONE };
            count += usize::from(is_member);
        }
        (count <= NONE.into()).then(|| self.unseen = (1 << count) - 1)
    }

    /// The junction's bit in the sets, or 0 if it is in no cluster.
    #[inline(always)]
    pub fn bit(&self, of_box: usize) -> u64 {
        1 << (self.numbers[of_box % N] % 64) & !(1 << NONE)
    }

    /// Must be told of every junction before a cluster is asked for.
    #[inline(always)]
    pub fn connect(&mut self, junction: usize, chains: &[Edge; 4]) {
        let (mut neighbours, mut inner) = (0, 0);
        for chain in chains {
            let bit = if chain.length < LONG.into() { self.bit(chain.to) } else { 0 };
            (neighbours, inner) = (neighbours | bit, inner + u32::from(bit != 0));
        }
        let (spare, long) =
            (u32::from(self.graph.degree(junction)) - 2, self.graph.long_chains(junction) as u32);
        self.members[usize::from(self.numbers[junction % N] % 64)] =
            Member { neighbours, of_box: junction as u16, counts: spare | long << 10 | inner << 20 };
    }

    #[inline(always)]
    pub fn next_cluster(&mut self) -> Option<Found> {
        let (mut to_visit, before) = (1 << self.unseen.first()?, self.unseen);
        let (mut counts, mut size) = (0, 0);
        while let Some(number) = to_visit.first() {
            self.unseen ^= 1 << number;
            to_visit = (to_visit | self.members[number].neighbours) & self.unseen;
            (counts, size) = (counts + self.members[number].counts, size + 1);
        }
        let [spare, long_chains, inner_ends] = [0, 10, 20].map(|shift| (counts >> shift) as i32 % 1024);
        let members = before ^ self.unseen;
        let value = (spare <= MAX_SPARE as i32).then(|| self.look_up(members, size));
        Some(Found { members, spare, long_chains, rings: inner_ends / 2 + 1 - size as i32, value })
    }

    #[inline]
    fn look_up(&self, members: u64, size: usize) -> ClusterValue {
        let (mut cluster, mut places) = (Cluster::default(), [0u8; 64]);
        members.members().enumerate().for_each(|(place, number)| places[number] = place as u8);
        for (place, number) in members.members().enumerate() {
            for chain in self.graph.chains(self.members[number].of_box.into()) {
                let other = self.numbers[chain.to % N] % 64;
                if (chain.length < LONG.into()) & (other != NONE) {
                    cluster.add_inner(place, places[usize::from(other)].into(), chain.length);
                } else if chain.exists {
                    cluster.add_outer(place, chain.length);
                }
            }
        }
        cluster.value(size)
    }
}
