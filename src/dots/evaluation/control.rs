//! Who wins the fight for control, and what control is worth.

use super::clusters::{Cluster, ClusterValue, MAX_SPARE};
use crate::dots::structure::{self, ChainGraph, Independent};

const LONG: u16 = structure::LONG as u16;

/// With this many spare lines in clusters too large for the table, nothing useful can be foreseen.
pub const OPEN_SPARE: i32 = 9;

/// The counts of a position with nothing to capture.
#[derive(Clone, Copy, Debug, Default)]
pub struct ControlFight {
    /// The chains and loops that touch no junction.
    pub independent: Independent,
    /// The chains at junctions with no box, one box, two, and more.
    pub chains: [i32; 4],
    /// The free lines beyond two at each junction.
    pub spare: i32,
    /// Those of them in clusters too large for the table.
    pub unlisted_spare: i32,
    /// The clusters found in the table.
    pub clusters: i32,
    /// The Nim sum of those clusters and of the short chains that belong to none.
    pub nim: u8,
    /// The boxes that winning control gives up in those clusters.
    pub toll: i32,
    /// The boxes left, but for independent short chains.
    pub boxes: i32,
    /// The ends of long chains that are already certain.
    pub chain_ends: i32,
    /// Rings of long chains, which the side without control can turn into loops.
    pub rings: i32,
    /// Rings that include a short chain, which either side can still break.
    pub open_rings: i32,
}

impl ControlFight {
    /// `None` while the board is too open to judge.
    #[inline]
    pub fn of<const N: usize>(graph: &ChainGraph<N>) -> Option<Self> {
        let independent = graph.independent;
        let mut fight = Self {
            independent,
            nim: (independent.short_chains[0] + independent.short_chains[1]) as u8 % 2,
            boxes: independent.boxes,
            chain_ends: 2 * independent.long_chains,
            ..Self::default()
        };
        fight.add_clusters(graph)?;
        fight.add_chains(graph);
        Some(fight)
    }

    /// A cluster is the junctions that short chains connect. Moves in one never affect another.
    #[inline]
    fn add_clusters<const N: usize>(&mut self, graph: &ChainGraph<N>) -> Option<()> {
        let mut flood = Flood::<N> { numbers: [UNSEEN; N], members: [0; N] };
        // A cluster's toll depends on the parity of the others, known only at the end. So the tolls
        // are added up for both parities of the whole.
        let mut tolls = [0; 2];
        for junction in graph.junctions() {
            if flood.numbers[junction % N] != UNSEEN || is_anchor(graph, junction) {
                continue;
            }
            let (spare, value) = flood.cluster_of(graph, junction, OPEN_SPARE - self.unlisted_spare)?;
            let Some(ClusterValue { nim, toll }) = value else {
                self.unlisted_spare += spare;
                continue;
            };
            self.clusters += 1;
            self.nim ^= nim;
            for (parity, total) in tolls.iter_mut().enumerate() {
                *total += i32::from(toll[parity ^ usize::from(nim % 2)]);
            }
        }
        self.nim ^= moves_between_anchors(graph) % 2;
        self.toll = tolls[usize::from(self.nim % 2)];
        Some(())
    }

    #[inline]
    fn add_chains<const N: usize>(&mut self, graph: &ChainGraph<N>) {
        let (mut by_any, mut by_long) = (Groups::<N>::new(), Groups::<N>::new());
        for junction in graph.junctions() {
            self.boxes += 1;
            self.spare += i32::from(graph.degree(junction)) - 2;
            self.chain_ends += (graph.long_chains(junction) - 2).max(0);
            for chain in graph.chains(junction).filter(|chain| chain.is_first_sight) {
                self.chains[usize::from(chain.length.min(LONG))] += 1;
                self.boxes += i32::from(chain.length);
                let is_long = chain.length >= LONG;
                match chain.to {
                    None => self.chain_ends += i32::from(is_long),
                    Some(other) => {
                        self.open_rings += i32::from(by_any.closes_ring(junction, other));
                        self.rings += i32::from(is_long && by_long.closes_ring(junction, other));
                    }
                }
            }
        }
        self.open_rings -= self.rings;
    }

    /// The margin of a player who wins control and keeps it to the end.
    #[inline]
    pub fn stake(&self) -> i32 {
        // A box given away costs two. A loop takes four such boxes; the last chain is not declined.
        let loops = self.independent.loops + self.rings;
        self.boxes - 2 * (self.toll + self.chain_ends) - 8 * loops - 3 * self.open_rings + 4
    }
}

/// A junction with two long chains ends up in a long chain, so to its short ones it is the border.
#[inline]
fn is_anchor<const N: usize>(graph: &ChainGraph<N>, junction: usize) -> bool {
    graph.long_chains(junction) >= 2
}

/// The short chains that belong to no cluster, modulo 256. Each is one move, whatever else is played.
#[inline]
fn moves_between_anchors<const N: usize>(graph: &ChainGraph<N>) -> u8 {
    let mut moves = 0u8;
    for anchor in graph.junctions().filter(|&junction| is_anchor(graph, junction)) {
        for chain in graph.chains(anchor).filter(|chain| chain.is_first_sight && chain.length < LONG) {
            moves = moves.wrapping_add(chain.to.is_none_or(|other| is_anchor(graph, other)).into());
        }
    }
    moves
}

const UNSEEN: u8 = u8::MAX;

struct Flood<const N: usize> {
    /// Each junction's number within its cluster.
    numbers: [u8; N],
    members: [u16; N],
}

impl<const N: usize> Flood<N> {
    /// A cluster's spare lines, and its value if the table has it. `None` if it is not in the table
    /// and reaches `limit` spare lines.
    #[inline]
    fn cluster_of(
        &mut self,
        graph: &ChainGraph<N>,
        first: usize,
        limit: i32,
    ) -> Option<(i32, Option<ClusterValue>)> {
        let (mut cluster, mut spare) = (Cluster::default(), 0);
        let (mut number, mut found) = (0, 1);
        (self.numbers[first % N], self.members[0]) = (0, first as u16);
        while number < found {
            let junction = usize::from(self.members[number % N]);
            spare += i32::from(graph.degree(junction)) - 2;
            if spare > MAX_SPARE as i32 && spare >= limit {
                return None;
            }
            for chain in graph.chains(junction) {
                let neighbour = chain.to.filter(|&other| chain.length < LONG && !is_anchor(graph, other));
                if let Some(other) = neighbour.filter(|&other| self.numbers[other % N] == UNSEEN) {
                    (self.numbers[other % N], self.members[found % N]) = (found as u8, other as u16);
                    found += 1;
                }
                match neighbour {
                    _ if found > MAX_SPARE => {}
                    Some(other) => cluster.add_inner(number, self.numbers[other % N].into(), chain.length),
                    None => cluster.add_outer(number, chain.length),
                }
            }
            number += 1;
        }
        Some((spare, (spare <= MAX_SPARE as i32).then(|| cluster.value(found))))
    }
}

/// Junctions grouped by the chains seen so far. Each holds its group's next count plus one, or 0.
struct Groups<const N: usize>([u16; N]);

impl<const N: usize> Groups<N> {
    #[inline]
    fn new() -> Self {
        Self([0; N])
    }

    /// Joins two junctions, and returns whether they were joined already.
    #[inline]
    fn closes_ring(&mut self, one: usize, other: usize) -> bool {
        let (one, other) = (self.leader(one), self.leader(other));
        if one != other {
            self.0[other % N] = one as u16 + 1;
        }
        one == other
    }

    #[inline]
    fn leader(&self, mut junction: usize) -> usize {
        while self.0[junction % N] != 0 {
            junction = usize::from(self.0[junction % N]) - 1;
        }
        junction
    }
}
