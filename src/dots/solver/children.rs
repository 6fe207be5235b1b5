//! The positions one opening away, and what the table already knows of them.

use arrayvec::ArrayVec;

use super::choices::{Choices, MAX_CHOICES};
use super::keys::NetHash;
use super::lanes::{LANES, Lanes};
use super::net::{Detached, Net};
use crate::dots::structure::{Endgame, LONG, Offer};
use crate::search::exact::{Bounds, Key, Table};

/// Every chain at a junction, and three of the independent ones.
const MAX_CHILDREN: usize = MAX_CHOICES + 3;

/// A quiet position with a junction, told by how it follows from its parent's net.
#[derive(Clone, Copy)]
pub struct Node {
    hash: NetHash,
    pub key: Key,
    pub independent: Endgame,
    /// The junctions and the boxes in their chains.
    pub net_boxes: i32,
    /// An end of the chain that was opened, unless that was an independent one.
    end: Option<u8>,
    pub offer: Offer,
}

impl Node {
    /// The position of `net` itself, which is then also its parent.
    #[inline(always)]
    pub fn root<V: Lanes, const N: usize>(net: &Net<V, N>, independent: Endgame, net_boxes: i32) -> Self {
        let hash = net.hash(&net.renumbered(), 0);
        Self { hash, key: hash.key(independent), independent, net_boxes, end: None, offer: Offer::chain(0) }
    }

    #[inline(always)]
    pub fn net<V: Lanes, const N: usize>(&self, parent: &Net<V, N>) -> Net<V, N> {
        match self.end {
            Some(end) => parent.without([end; 4]).0,
            None => *parent,
        }
    }

    /// No value is further from zero than this, and every value has its parity.
    #[inline(always)]
    pub fn boxes(&self) -> i32 {
        self.net_boxes + self.independent.boxes()
    }
}

/// The least number from `value` on that has the parity of `boxes`.
#[inline(always)]
pub fn with_parity(value: i32, boxes: i32) -> i32 {
    value + ((value ^ boxes) & 1)
}

pub struct Children<'a> {
    table: &'a Table,
    target: i32,
    /// The highest result of the children that need no search.
    pub settled: i32,
    nodes: ArrayVec<Node, MAX_CHILDREN>,
    /// The nodes before this one have been looked up.
    looked_up: usize,
    /// The indices of those that need a search, the most promising first.
    pub open: ArrayVec<u8, MAX_CHILDREN>,
}

impl<'a> Children<'a> {
    /// For a position of `boxes` boxes, and a target of their parity that they leave in doubt.
    #[inline(always)]
    pub fn new(table: &'a Table, boxes: i32, target: i32) -> Self {
        Self { table, target, settled: -boxes, nodes: ArrayVec::new(), looked_up: 0, open: ArrayVec::new() }
    }

    #[inline(always)]
    pub fn node(&self, index: u8) -> &Node {
        &self.nodes[usize::from(index)]
    }

    /// Returns whether a child is known to reach the target; the list may then be incomplete. If that
    /// is `likely`, the table is asked after each few children, and otherwise once at the end.
    #[inline(always)]
    pub fn find<V: Lanes, const N: usize>(&mut self, parent: &Node, net: &Net<V, N>, likely: bool) -> bool {
        let boxes = -self.settled;
        // First, so that their buckets arrive while the rest are worked out.
        let independent_children = self.add_independent(parent);

        // To open a longer chain gives too many boxes away, or is worth at most `2 - length`.
        let affordable = (boxes - self.target) / 2;
        let longest = affordable.min((2 - self.target).max(i32::from(LONG) - 1));
        let mut choices = Choices::NONE;
        net.choose(longest.min(u8::MAX.into()) as u8, &mut choices);
        if choices.too_long {
            let ceiling = Offer::chain(longest + 1).ceiling().min(boxes - 2 * (longest + 1));
            self.settled = self.settled.max(ceiling);
        }

        let mut first = 0;
        loop {
            let count = Net::<V, N>::GROUPS.min(choices.count - first);
            self.add_opened(parent, net, choices.four_from(first), count);
            first += count;
            let is_last = first == choices.count;
            if (is_last || (likely && first % 4 == 0)) && self.look_up() {
                return true;
            }
            if is_last {
                break;
            }
        }
        // They are searched last.
        let independent_open = self.open.iter().take_while(|&&index| index < independent_children).count();
        self.open.rotate_left(independent_open);
        false
    }

    /// Opens the shortest independent chain of each kind, and returns how many children that adds.
    #[inline(always)]
    fn add_independent(&mut self, parent: &Node) -> u8 {
        let [mut short, mut long, mut looped] = [parent.independent; 3];
        if let Some(boxes) = short.take_short_chain() {
            self.add(parent.hash, short, parent.net_boxes, None, Offer::chain(boxes));
        }
        if let Some(boxes) = long.take_long_chain() {
            self.add_if_hopeful(parent, long, Offer::chain(boxes));
        }
        if let Some(boxes) = looped.take_loop() {
            self.add_if_hopeful(parent, looped, Offer::of_loop(boxes));
        }
        self.nodes.len() as u8
    }

    #[inline(always)]
    fn add_if_hopeful(&mut self, parent: &Node, independent: Endgame, offer: Offer) {
        if offer.ceiling() < self.target {
            self.settled = self.settled.max(offer.ceiling());
        } else {
            self.add(parent.hash, independent, parent.net_boxes, None, offer);
        }
    }

    /// Opens the chains at the first `count` of `ends`, each in its own group.
    #[inline(always)]
    fn add_opened<V: Lanes, const N: usize>(
        &mut self,
        parent: &Node,
        net: &Net<V, N>,
        ends: [u8; 4],
        count: usize,
    ) {
        let (after, Detached { chains, loops }) = net.without(ends);
        let renumbered = after.renumbered();
        let (mut independent, mut net_boxes) = ([parent.independent; 4], [parent.net_boxes; 4]);
        let in_use = ((1u64 << (count * N)) - 1) as u32;
        let mut lanes = !(chains | loops).equals(V::splat(0)).top_bits() & in_use;
        let (chains, loops) = (chains.bytes(), loops.bytes());
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            lanes &= lanes - 1;
            match loops[lane] {
                0 => independent[lane / N].add_chain(chains[lane].into()),
                boxes => independent[lane / N].add_loop(boxes.into()),
            }
            net_boxes[lane / N] -= i32::from(chains[lane] | loops[lane]);
        }
        for group in 0..count {
            let end = usize::from(ends[group]);
            let offer = Offer::chain(net.len[end / LANES].bytes()[end % LANES].into());
            let (independent, net_boxes) = (independent[group], net_boxes[group] - offer.boxes);
            if net_boxes > 0 {
                self.add(after.hash(&renumbered, group), independent, net_boxes, Some(ends[group]), offer);
            } else {
                let value = independent.value();
                self.settled = self.settled.max(offer.bounds(Bounds { lower: value, upper: value }).lower);
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, hash: NetHash, independent: Endgame, net_boxes: i32, end: Option<u8>, offer: Offer) {
        let key = hash.key(independent);
        self.table.prefetch(key);
        self.nodes.push(Node { hash, key, independent, net_boxes, end, offer });
    }

    /// Looks up the new children, and returns whether the target is reached.
    #[inline(always)]
    fn look_up(&mut self) -> bool {
        for (index, child) in self.nodes.iter().enumerate().skip(self.looked_up) {
            let known = self.table.get(child.key).map(|entry| child.offer.bounds(entry.bounds));
            match known.and_then(|bounds| bounds.answer(self.target)) {
                Some(result) => self.settled = self.settled.max(result),
                None => self.open.push(index as u8),
            }
        }
        self.looked_up = self.nodes.len();
        self.settled >= self.target
    }
}
