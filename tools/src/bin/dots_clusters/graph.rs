//! Clusters as small graphs, and the fight for control on them.

use ahash::AHashMap;

use napkin::unstable::dots::{Cluster, ClusterValue, MAX_SPARE};

/// The far end of a chain that leads out of the cluster.
pub const BORDER: u8 = MAX_SPARE as u8;
/// The far end of a long chain. It is never cut while a short one remains, so where it leads is moot.
pub const BEYOND: u8 = BORDER + 1;
pub const LONG: u8 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Chain {
    /// The lower end first.
    pub ends: [u8; 2],
    pub length: u8,
}

impl Chain {
    pub fn new(one: u8, other: u8, length: u8) -> Self {
        Self { ends: [one.min(other), one.max(other)], length: length.min(LONG) }
    }

    /// A chain that leads from a junction to no other.
    pub fn outer(junction: u8, length: u8) -> Self {
        Self::new(junction, if length < LONG { BORDER } else { BEYOND }, length)
    }

    pub fn other_end(self, end: u8) -> u8 {
        self.ends[0] + self.ends[1] - end
    }
}

/// Chains between junctions numbered below [`BORDER`]. Cuts may leave it in several pieces.
#[derive(Clone)]
pub struct Graph(pub Vec<Chain>);

impl Graph {
    pub fn degree(&self, junction: u8) -> usize {
        self.0.iter().flat_map(|chain| chain.ends).filter(|&end| end == junction).count()
    }

    /// For a connected cluster, the key under which the evaluation looks it up.
    pub fn key(&self) -> u64 {
        let (mut numbers, mut junctions) = ([None; MAX_SPARE], 0);
        let mut number = |junction: u8| {
            *numbers[usize::from(junction)].get_or_insert_with(|| {
                junctions += 1;
                junctions - 1
            })
        };
        let (mut cluster, mut chains) = (Cluster::default(), 0);
        for &Chain { ends, length } in &self.0 {
            match ends {
                [BORDER, _] => chains += 1 << (8 * length),
                [from, BORDER | BEYOND] => cluster.add_outer(number(from), length.into()),
                [from, to] => {
                    cluster.add_inner(number(from), number(to), length.into());
                    cluster.add_inner(number(to), number(from), length.into());
                }
            }
        }
        cluster.key(junctions) ^ chains
    }

    /// The cluster without one chain, and the ends of long chains that this settles.
    fn cut(&self, index: usize) -> (Self, u8) {
        let mut rest = self.clone();
        for junction in rest.0.swap_remove(index).ends {
            if junction < BORDER && rest.degree(junction) == 2 {
                rest.dissolve(junction);
            }
        }
        let chain_ends = rest.detach_long_chains();
        (rest, chain_ends)
    }

    fn dissolve(&mut self, junction: u8) {
        let mut take = || {
            let index = self.0.iter().position(|chain| chain.ends.contains(&junction))?;
            Some(self.0.swap_remove(index))
        };
        // With one chain only, the junction has become part of a loop.
        if let (Some(one), Some(other)) = (take(), take()) {
            let length = one.length + 1 + other.length;
            self.0.push(Chain::new(one.other_end(junction), other.other_end(junction), length));
        }
    }

    /// Restores the form in which clusters are stored, and returns the ends of long chains that it drops.
    ///
    /// A junction with two long chains stays in a long chain, so to its short ones it is the border.
    fn detach_long_chains(&mut self) -> u8 {
        let mut long_ends = [0u8; BEYOND as usize + 1];
        for chain in self.0.extract_if(.., |chain| chain.length == LONG) {
            chain.ends.into_iter().for_each(|end| long_ends[usize::from(end)] += 1);
        }
        let is_anchor = |end: u8| end < BORDER && long_ends[usize::from(end)] >= 2;
        for chain in &mut self.0 {
            let [one, other] = chain.ends.map(|end| if is_anchor(end) { BORDER } else { end });
            *chain = Chain::new(one, other, chain.length);
        }
        let with_one = (0..BORDER).filter(|&junction| long_ends[usize::from(junction)] == 1);
        self.0.extend(with_one.map(|junction| Chain::outer(junction, LONG)));
        let at_anchors: u8 = long_ends[..MAX_SPARE].iter().map(|count| count.saturating_sub(2)).sum();
        at_anchors + long_ends[usize::from(BORDER)]
    }
}

/// Solves the fight for control: the players cut short chains in turn, and whoever cannot must open
/// a long one. Of the ways to win, the winner takes the cheapest; the loser makes it dear.
#[derive(Default)]
pub struct Fights(AHashMap<u64, ClusterValue>);

impl Fights {
    pub fn value(&mut self, graph: &Graph) -> ClusterValue {
        let key = graph.key();
        if let Some(&value) = self.0.get(&key) {
            return value;
        }
        let short = (0..graph.0.len()).filter(|&index| graph.0[index].length < LONG);
        let cuts: Vec<Cut> = short
            .map(|index| {
                let (rest, chain_ends) = graph.cut(index);
                Cut { sacrifice: graph.0[index].length, chain_ends, after: self.value(&rest) }
            })
            .collect();
        let nim = cuts.iter().fold(0u32, |reached, cut| reached | 1 << cut.after.nim).trailing_ones() as u8;
        let alone = toll(&cuts, nim, 0, None);
        let value = ClusterValue { nim, toll: [alone, toll(&cuts, nim, 1, Some(alone))] };
        self.0.insert(key, value);
        value
    }
}

struct Cut {
    sacrifice: u8,
    /// Keeping control costs two boxes a chain, so one for each end.
    chain_ends: u8,
    after: ClusterValue,
}

/// The toll beside `passes` free moves elsewhere, 0 or 1. `after_pass` is the toll once the pass is used.
fn toll(cuts: &[Cut], nim: u8, passes: u8, after_pass: Option<u8>) -> u8 {
    let later = |cut: &Cut| cut.chain_ends + cut.after.toll[usize::from(passes)];
    let best = if nim == passes {
        cuts.iter().map(later).chain(after_pass).max()
    } else {
        let winning = cuts.iter().filter(|cut| cut.after.nim == passes);
        winning.map(|cut| cut.sacrifice + later(cut)).chain(after_pass.filter(|_| nim == 0)).min()
    };
    best.unwrap_or(0)
}
