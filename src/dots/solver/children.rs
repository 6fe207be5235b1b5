//! The positions inside the search: those one opening away, and what the table already knows of them.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::choices::{Choices, MAX_CHOICES};
use super::keys::key_part;
use super::lanes::{LANES, Lanes, words};
use super::net::{Net, SLOTS, UNUSED};
use crate::dots::structure::{Endgame, LONG, Offer};
use crate::search::exact::{Bounds, Buckets, Key, Worker};

/// A quiet position with a junction, told by how it follows from its parent.
#[derive(Clone, Copy)]
pub struct Node {
    pub key: Key,
    pub independent: Endgame,
    /// The junctions and the boxes in their chains.
    pub net_boxes: i16,
    /// Which of the parent's choices was opened, or `None` if it has the parent's net.
    pub choice: Option<u8>,
    pub offer: Offer,
}

impl Node {
    /// The position of `net` itself.
    #[inline(always)]
    pub fn root<V: Lanes, const N: usize>(net: &Net<V, N>, independent: Endgame, net_boxes: i16) -> Self {
        let key = net.key(&net.renumbered(), 0).plus(key_part(independent));
        Self { key, independent, net_boxes, choice: None, offer: Offer::chain(0) }
    }

    /// The child that is left when an independent chain or loop is opened.
    #[inline(always)]
    pub fn beside(&self, independent: Endgame, offer: Offer) -> Self {
        let key = self.key.minus(key_part(self.independent)).plus(key_part(independent));
        Self { key, independent, net_boxes: self.net_boxes, choice: None, offer }
    }

    /// No value is further from zero than this, and every value has its parity.
    #[inline(always)]
    pub fn boxes(&self) -> i32 {
        i32::from(self.net_boxes) + self.independent.boxes()
    }
}

/// A chain, told so that it can be found on a board. A net keeps its junctions in the order of their boxes, and
/// their chains in the order of their lines.
#[derive(Clone, Copy)]
pub enum Opening {
    /// Each counts only those that remain.
    AtJunction {
        junction: usize,
        chain: usize,
    },
    Independent(Offer),
}

/// The least number from `value` on that has the parity of `boxes`.
#[inline(always)]
pub fn with_parity(value: i32, boxes: i32) -> i32 {
    value + ((value ^ boxes) & 1)
}

/// Every chain at a junction, and three of the independent ones.
pub const MAX_CHILDREN: usize = MAX_CHOICES + 3;

/// The nets of this many batches of children are kept. Later ones are made again if they are searched.
const KEPT_BATCHES: usize = 4;

pub struct Children<V, const N: usize> {
    /// The parent's.
    pub net: Net<V, N>,
    target: i32,
    /// The highest result of the children that need no search.
    pub settled: i32,
    choices: Choices,
    /// Their rows `to` and `len`. A whole net is just too large to be copied without a call.
    batches: ArrayVec<[[V; SLOTS]; 2], KEPT_BATCHES>,
    nodes: ArrayVec<Node, MAX_CHILDREN>,
    /// The indices of those that need a search, the most promising first.
    open: [u8; MAX_CHILDREN],
    open_count: usize,
}

impl<V: Lanes, const N: usize> Children<V, N> {
    /// For a position of `boxes` boxes, and a target of their parity that they leave in doubt.
    #[inline(always)]
    pub fn new(net: Net<V, N>, boxes: i32, target: i32) -> Self {
        Self {
            net,
            target,
            settled: -boxes,
            choices: Choices::NONE,
            batches: ArrayVec::new(),
            nodes: ArrayVec::new(),
            open: [0; MAX_CHILDREN],
            open_count: 0,
        }
    }

    #[inline(always)]
    pub fn node(&self, index: u8) -> &Node {
        &self.nodes[usize::from(index)]
    }

    /// Which chain leads to a child.
    #[inline(always)]
    pub fn opening(&self, index: u8) -> Opening {
        let child = self.node(index);
        let Some(choice) = child.choice else { return Opening::Independent(child.offer) };
        let end = usize::from(self.choices.four_from(choice.into())[0]);
        let (slot, lane) = (end / LANES, end % LANES);
        let is_used = |earlier: &usize| self.net.to[*earlier].bytes()[lane] != UNUSED;
        let junction = (self.net.junctions() & ((1 << lane) - 1)).count_ones() as usize;
        Opening::AtJunction { junction, chain: (0..slot).filter(is_used).count() }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    #[inline(always)]
    pub fn open(&self) -> &[u8] {
        &self.open[..self.open_count]
    }

    /// `order` is another order of the first few open children.
    #[inline(always)]
    pub fn put_in_order(&mut self, order: impl Iterator<Item = u8>) {
        self.open.iter_mut().zip(order).for_each(|(open, index)| *open = index);
    }

    #[inline(always)]
    pub fn net_of(&self, child: &Node) -> Net<V, N> {
        let Net { mut to, mut len, bias } = self.net;
        if let Some(choice) = child.choice.map(usize::from) {
            let (batch, group) = match self.batches.get(choice / Net::<V, N>::GROUPS) {
                Some(batch) => (batch, choice % Net::<V, N>::GROUPS),
                None => (&self.made_again(choice), 0),
            };
            for slot in 0..SLOTS {
                (to[slot], len[slot]) =
                    (batch[0][slot].repeat_group::<N>(group), batch[1][slot].repeat_group::<N>(group));
            }
        }
        Net { to, len, bias }
    }

    #[inline(always)]
    fn made_again(&self, choice: usize) -> [[V; SLOTS]; 2] {
        V::run(
            #[inline(always)]
            || {
                let (after, _) = self.net.without([self.choices.four_from(choice)[0]; 4]);
                [after.to, after.len]
            },
        )
    }

    /// Returns whether a child is known to reach the target; the list may then be incomplete. If that
    /// is `likely`, the table is asked after each few children, and otherwise once at the end.
    #[inline(always)]
    pub fn find(&mut self, worker: &mut Worker<'_>, parent: &Node, likely: bool) -> bool {
        let table = worker.table();
        let (boxes, target) = (-self.settled, self.target);
        self.add_independent(parent);
        let independent = self.nodes.len();

        // To open a longer chain gives too many boxes away, or is worth at most `2 - length`.
        let affordable = (boxes - target) / 2;
        let longest = affordable.min((2 - target).max(i32::from(LONG) - 1));
        self.net.choose(longest.min(u8::MAX.into()) as u8, &mut self.choices);
        let ceiling = Offer::chain(longest + 1).ceiling().min(boxes - 2 * (longest + 1));
        self.settled = self.settled.max(select_unpredictable(self.choices.too_long, ceiling, -boxes));

        let (mut made, mut looked_up) = (0, 0);
        loop {
            self.add_opened(parent, made);
            made += Net::<V, N>::GROUPS;
            let is_last = made >= self.choices.count;
            if is_last || likely && made % 4 == 0 {
                // All at once, so that the walks through the page tables overlap too.
                self.nodes[looked_up..].iter().for_each(|child| table.prefetch(child.key));
                worker.give_way();
                if self.look_up(table, looked_up) {
                    return true;
                }
                looked_up = self.nodes.len();
            }
            if is_last {
                break;
            }
        }
        // The independent chains and loops are searched last.
        let late = self.open().iter().take_while(|&&index| usize::from(index) < independent).count();
        if late > 0 {
            self.open[..self.open_count].rotate_left(late);
        }
        false
    }

    /// Opens the shortest independent chain of each kind.
    #[inline(always)]
    fn add_independent(&mut self, parent: &Node) {
        let [mut short, mut long, mut looped] = [parent.independent; 3];
        if let Some(boxes) = short.take_short_chain() {
            self.nodes.push(parent.beside(short, Offer::chain(boxes)));
        }
        if self.target > Offer::of_loop(4).ceiling() {
            // Neither can reach the target.
            self.settled = self.settled.max(parent.independent.loony_ceiling());
            return;
        }
        if let Some(boxes) = long.take_long_chain() {
            self.add_if_hopeful(parent, long, Offer::chain(boxes));
        }
        if let Some(boxes) = looped.take_loop() {
            self.add_if_hopeful(parent, looped, Offer::of_loop(boxes));
        }
    }

    #[inline(always)]
    fn add_if_hopeful(&mut self, parent: &Node, independent: Endgame, offer: Offer) {
        if offer.ceiling() < self.target {
            self.settled = self.settled.max(offer.ceiling());
        } else {
            self.nodes.push(parent.beside(independent, offer));
        }
    }

    /// Opens the choices from `first` on, one in each group.
    #[inline(always)]
    fn add_opened(&mut self, parent: &Node, first: usize) {
        let (after, detached) = self.net.without(self.choices.four_from(first));
        let _ = self.batches.try_push([after.to, after.len]);
        let renumbered = after.renumbered();
        let cut_off = words(detached.chains);
        // Nearly always a junction remains, and at most one chain is cut off.
        let unusual =
            detached.unusual_lanes() | renumbered.overflows | Net::<V, N>::without_any(after.junctions());
        let with_chain = parent.independent.with_chain();
        for choice in first..self.choices.count.min(first + Net::<V, N>::GROUPS) {
            let group = choice % Net::<V, N>::GROUPS;
            let offer = Offer::chain(self.choices.lengths[choice % MAX_CHOICES].into());
            let (independent, boxes, key) = if unusual >> (group * N) & Net::<V, N>::GROUP == 0 {
                // At most one lane of the group is not zero.
                let lanes = cut_off[group * N / 8..][..N / 8].iter().sum::<u64>();
                let boxes = (lanes.wrapping_mul(u64::MAX / 255) >> 56) as u8;
                (with_chain(boxes), boxes.into(), renumbered.key::<N>(group))
            } else {
                let (independent, boxes) =
                    detached.added_to(parent.independent, Net::<V, N>::GROUP << (group * N));
                if boxes + offer.boxes as i16 == parent.net_boxes {
                    self.settled = self.settled.max(offer.value(independent.value()));
                    continue;
                }
                (independent, boxes, after.key(&renumbered, group))
            };
            let (key, net_boxes) =
                (key.plus(key_part(independent)), parent.net_boxes - boxes - offer.boxes as i16);
            self.nodes.push(Node { key, independent, net_boxes, choice: Some(choice as u8), offer });
        }
    }

    /// Looks up the children from `first` on, and returns whether the target is reached.
    #[inline(always)]
    fn look_up(&mut self, table: Buckets<'_>, first: usize) -> bool {
        let (target, mut settled, mut open) = (self.target, self.settled, self.open_count);
        for (index, child) in self.nodes.iter().enumerate().skip(first) {
            let Bounds { lower, upper } = child.offer.bounds(table.get(child.key));
            let is_open = (lower < target) & (upper >= target);
            settled = settled.max(select_unpredictable(upper < target, upper, lower));
            self.open[open] = index as u8;
            open += usize::from(is_open);
        }
        (self.settled, self.open_count) = (settled, open);
        settled >= target
    }
}
