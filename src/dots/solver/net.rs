//! A quiet position as junctions joined by chains, laid out so that several moves are made at once.
//!
//! An *end* is one of a junction's four slots for a chain, numbered `32 * slot + junction`.
//!
//! A row has a lane for each of `N` junctions (8, 16 or 32), so 32 lanes hold `32 / N` *groups*. The
//! search keeps one position in every group, then opens a different chain in each.
//!
//! ```text
//!            group 0         group 1         group 2         group 3        (N = 8)
//! to[slot]   0 1 2 ... 7  |  0 1 2 ... 7  |  0 1 2 ... 7  |  0 1 2 ... 7    the chain's other end
//! len[slot]  0 1 2 ... 7  |  0 1 2 ... 7  |  0 1 2 ... 7  |  0 1 2 ... 7    its boxes
//! ```

use super::lanes::{LANES, Lanes};
use crate::bits::Bits;
use crate::dots::structure::Endgame;

pub const SLOTS: usize = 4;
pub const MAX_JUNCTIONS: usize = LANES;
/// Any sum of lengths must fit a lane.
pub const MAX_BOXES: i32 = u8::MAX as i32;

/// The other end of a chain that runs to the border.
pub const BORDER: u8 = 0x80;
/// The other end of a slot without a chain. Its length is zero.
pub const UNUSED: u8 = 0xff;
/// Leaves an end's junction, and keeps `BORDER` and `UNUSED` apart from every junction and each other.
pub const WITHOUT_SLOT: u8 = 0x9f;

/// One position, in plain arrays.
#[derive(Clone, Copy)]
pub struct PlainNet {
    pub to: [[u8; MAX_JUNCTIONS]; SLOTS],
    pub len: [[u8; MAX_JUNCTIONS]; SLOTS],
    /// How early the chains of each junction are tried.
    pub bias: [u8; MAX_JUNCTIONS],
}

impl PlainNet {
    pub const EMPTY: Self = Self {
        to: [[UNUSED; MAX_JUNCTIONS]; SLOTS],
        len: [[0; MAX_JUNCTIONS]; SLOTS],
        bias: [0; MAX_JUNCTIONS],
    };
}

#[derive(Clone, Copy)]
pub struct Net<V, const N: usize> {
    pub to: [V; SLOTS],
    pub len: [V; SLOTS],
    pub bias: V,
}

/// The lengths of what an opening has cut off from the junctions, each in a lane of its own.
#[derive(Clone, Copy)]
pub struct Detached<V> {
    pub chains: V,
    pub loops: V,
    /// A bit in each group from which two chains were cut off.
    twice: u32,
}

impl<V: Lanes> Detached<V> {
    /// Bits in the groups that lost more than one plain chain.
    #[inline(always)]
    pub fn unusual_lanes(&self) -> u32 {
        !self.loops.equals(V::splat(0)).top_bits() | self.twice
    }

    /// Adds the chains and loops in these lanes, and returns their boxes too.
    #[inline(always)]
    pub fn added_to(&self, mut independent: Endgame, lanes: u32) -> (Endgame, i16) {
        let (chains, loops, mut boxes) = (self.chains.bytes(), self.loops.bytes(), 0);
        for lane in u64::from(lanes & !(self.chains | self.loops).equals(V::splat(0)).top_bits()).members() {
            match loops[lane] {
                0 => independent.add_chain(chains[lane].into()),
                length => independent.add_loop(length.into()),
            }
            boxes += i16::from(chains[lane] | loops[lane]);
        }
        (independent, boxes)
    }
}

/// For each lane, the junction `step` places further round its group of `n`.
pub const fn junctions_ahead(n: usize, step: usize) -> [u8; LANES] {
    let (mut junctions, mut lane) = ([0; LANES], 0);
    while lane < LANES {
        junctions[lane] = ((lane + step) % n) as u8;
        lane += 1;
    }
    junctions
}

impl<V: Lanes, const N: usize> Net<V, N> {
    pub const GROUPS: usize = LANES / N;
    /// The lanes of the first group, as bits.
    pub const GROUP: u32 = u32::MAX >> (LANES - N);
    const LAST_LANES: u32 = (u32::MAX / Self::GROUP) << (N - 1);

    /// The plain must use no junction from `N` on.
    #[inline(always)]
    pub fn new(plain: &PlainNet) -> Self {
        let bias = Self::repeat(plain.bias);
        let mut net = Self { to: [bias; SLOTS], len: [bias; SLOTS], bias };
        for slot in 0..SLOTS {
            (net.to[slot], net.len[slot]) = (Self::repeat(plain.to[slot]), Self::repeat(plain.len[slot]));
        }
        net
    }

    #[inline(always)]
    fn repeat(mut row: [u8; LANES]) -> V {
        for group in 1..Self::GROUPS {
            row.copy_within(..N, group * N);
        }
        V::new(row)
    }

    /// The first group, with its remaining junctions renumbered from 0 in the same order.
    #[inline(always)]
    pub fn compacted(&self) -> PlainNet {
        let (mut old, mut new) = ([UNUSED; LANES], [0; LANES]);
        let mut remaining = self.junctions() & Self::GROUP;
        for number in 0..remaining.count_ones() as u8 {
            let junction = remaining.trailing_zeros() as u8;
            (old[usize::from(number)], new[usize::from(junction)]) = (junction, number);
            remaining &= remaining - 1;
        }
        let (old, change) = (V::new(old), V::new(new) ^ Self::junction());
        let mut plain = PlainNet { bias: self.bias.gather::<N>(old).bytes(), ..PlainNet::EMPTY };
        for slot in 0..SLOTS {
            let to = old.choose(old, self.to[slot].gather::<N>(old));
            plain.to[slot] = (to ^ change.gather::<N>(to)).bytes();
            plain.len[slot] = self.len[slot].gather::<N>(old).bytes();
        }
        plain
    }

    /// The last lane of each group that has one of `lanes`.
    #[inline(always)]
    fn with_any(lanes: u32) -> u32 {
        // The sum carries any lower bit up to the last.
        (((lanes & !Self::LAST_LANES) + !Self::LAST_LANES) | lanes) & Self::LAST_LANES
    }

    /// The last lane of each group that has none of `lanes`.
    #[inline(always)]
    pub fn without_any(lanes: u32) -> u32 {
        Self::with_any(lanes) ^ Self::LAST_LANES
    }

    /// Each lane's junction.
    #[inline(always)]
    pub fn junction() -> V {
        V::new(const { junctions_ahead(N, 0) })
    }

    /// Each lane's end in this slot.
    #[inline(always)]
    pub fn end(slot: usize) -> V {
        Self::junction() | V::splat((slot * LANES) as u8)
    }

    /// A mask of the lanes whose junction is gone.
    #[inline(always)]
    pub fn vacant(&self) -> V {
        (self.to[0] & self.to[1] & self.to[2] & self.to[3]).equals(V::splat(UNUSED))
    }

    /// A bit for each lane that holds a junction.
    #[inline(always)]
    pub fn junctions(&self) -> u32 {
        !self.vacant().top_bits()
    }

    #[inline(always)]
    pub fn junction_count(&self) -> usize {
        (self.junctions() & Self::GROUP).count_ones() as usize
    }

    /// A mask of the lanes with exactly this many chains.
    #[inline(always)]
    pub fn has_degree(&self, degree: u8) -> V {
        let mut count = V::splat(SLOTS as u8 - degree);
        for to in self.to {
            count = count + to.equals(V::splat(UNUSED));
        }
        count.equals(V::splat(0))
    }

    /// The boxes in each junction's chains.
    #[inline(always)]
    pub fn total_len(&self) -> V {
        self.len[0] + self.len[1] + self.len[2] + self.len[3]
    }

    /// Removes from each group the chain at that group's end. It must leave its junction two chains.
    #[inline(always)]
    pub fn without(&self, ends: [u8; 4]) -> (Self, Detached<V>) {
        let (mut net, end) = (*self, V::spread::<N>(ends));
        for slot in 0..SLOTS {
            net.clear(slot, end.equals(Self::end(slot)) | end.equals(net.to[slot]));
        }
        // The two junctions may share another chain, so they take turns.
        let mut detached = Detached { chains: V::splat(0), loops: V::splat(0), twice: 0 };
        let is_near = (end & V::splat(WITHOUT_SLOT)).equals(Self::junction());
        net.dissolve(net.has_degree(2) & is_near, &mut detached);
        let first = detached.chains;
        net.dissolve(net.has_degree(2), &mut detached);
        let [first, second] =
            [first.equals(V::splat(0)).top_bits(), first.equals(detached.chains).top_bits()];
        detached.twice = Self::with_any(!first) & Self::with_any(!second);
        (net, detached)
    }

    #[inline(always)]
    fn clear(&mut self, slot: usize, mask: V) {
        self.to[slot] = self.to[slot] | mask;
        self.len[slot] = self.len[slot].unless(mask);
    }

    /// Joins the two chains of the masked junctions, at most one to a group, into one.
    #[inline(always)]
    fn dissolve(&mut self, mask: V, detached: &mut Detached<V>) {
        let (Self { to, len, .. }, zero) = (*self, V::splat(0));
        // The unused slots cancel. So does either far end, given the other.
        let both_ends = to[0] ^ to[1] ^ to[2] ^ to[3];
        let joined = (self.total_len() - mask) & mask;
        let first_end = to[0].min(to[1]).min(to[2]);
        let is_loop = mask & (first_end & V::splat(WITHOUT_SLOT)).equals(Self::junction());
        detached.chains = detached.chains | (joined & both_ends.equals(zero));
        detached.loops = detached.loops | ((len[0].max(len[1]).max(len[2]) - mask) & is_loop);
        for slot in 0..SLOTS {
            self.clear(slot, mask);
            let (to, len) = (self.to[slot], joined.gather::<N>(self.to[slot]));
            self.to[slot] = len.equals(zero).choose(to, both_ends.gather::<N>(to) ^ Self::end(slot));
            self.len[slot] = self.len[slot].max(len);
        }
    }
}
