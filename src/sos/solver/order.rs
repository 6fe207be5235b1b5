//! Which moves to try first. Only speed depends on the weights.

use super::layout::Layout;
use super::state::State;
use super::weights::{GIFT, SAFE_TO_HOLD, SAFE_TO_WIN, TAKE};
use super::zugzwang::Core;
use crate::bits::{Bits, Set};
use crate::sos::structure::{Moves, PASS};

/// Moves from the highest rank to the lowest.
pub struct Ranking<const M: usize> {
    packed: [[i32; 64]; M],
    len: usize,
}

impl<const M: usize> Ranking<M> {
    const MOVE_BITS: u32 = 12;

    #[inline(always)]
    pub fn new() -> Self {
        Self { packed: [[0; 64]; M], len: 0 }
    }

    #[inline(always)]
    pub fn insert(&mut self, mv: usize, rank: i32) {
        let (packed, new) = (self.packed.as_flattened_mut(), rank << Self::MOVE_BITS | mv as i32);
        let mut at = self.len;
        while at > 0 && packed[at - 1] < new {
            packed[at] = packed[at - 1];
            at -= 1;
        }
        packed[at] = new;
        self.len += 1;
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn packed(&self) -> &[i32] {
        &self.packed.as_flattened()[..self.len]
    }

    #[inline(always)]
    pub fn unpack(packed: i32) -> usize {
        packed as usize % (1 << Self::MOVE_BITS)
    }
}

#[inline(always)]
fn weighted<const N: usize>(weights: [i8; N], counts: [u32; N]) -> i32 {
    weights.into_iter().zip(counts).map(|(weight, count)| i32::from(weight) * count as i32).sum()
}

impl<const M: usize, const T: usize> Layout<M, T> {
    /// Ranks a safe move by the state `after` it. A mover who only has to hold a draw spoils triples
    /// and traps; one who has to win wants the opponent to run out of safe moves first.
    #[inline(always)]
    pub fn safe_rank(&self, after: &State<M, T>, core_before: &Core<M, T>, target: i32) -> i32 {
        let gifts = self.moves_for(after, after.links);
        let unsafe_blanks = gifts.both_letters();
        let (usable, safe) = ((after.moves - unsafe_blanks).blanks().count(), (after.moves - gifts).count());
        let possible_traps = self.trap_starts & after.distant() & after.distant().lowered();
        let counts = [
            after.moves.blanks().count(),
            after.links.count(),
            after.open.count(),
            (core_before.moves & after.moves).blanks().count(),
            (core_before.triples & after.links).count(),
            (core_before.triples & after.open).count(),
            possible_traps.count(),
            safe,
            usable,
            u32::from(safe == 0),
            u32::from(!unsafe_blanks.is_empty()),
            u32::from(!unsafe_blanks.is_empty() && usable % 2 == 0),
            u32::from(after.moves.contains(PASS)),
        ];
        if target > 0 { weighted(SAFE_TO_WIN.get(), counts) } else { weighted(SAFE_TO_HOLD.get(), counts) }
    }

    #[inline(always)]
    pub fn gift_rank(&self, quiet: &State<M, T>, mv: usize) -> i32 {
        let (helped, spoilt) = (self.helped_by(mv), self.spoilt_by(mv));
        weighted(
            GIFT.get(),
            [(helped & quiet.links).count(), (spoilt & quiet.links).count(), (spoilt & quiet.open).count()],
        )
    }

    /// The scoring move to try next. Isolated blanks come last, as they keep the choice of who moves.
    #[inline(always)]
    pub fn best_take(&self, state: &State<M, T>, takes: Set<M>, isolated: Set<M>) -> Option<usize> {
        let takes = if (takes - isolated).is_empty() { takes } else { takes - isolated };
        if takes.count() <= 1 {
            return takes.first();
        }
        let mut best = (i32::MIN, PASS);
        for mv in takes {
            let (helped, spoilt) = (self.helped_by(mv), self.spoilt_by(mv));
            let rank = weighted(
                TAKE.get(),
                [
                    (helped & state.ripe).count(),
                    (helped & state.links).count(),
                    (helped & state.open).count(),
                    (spoilt & state.ripe).count(),
                    (spoilt & state.links).count(),
                ],
            );
            if rank > best.0 {
                best = (rank, mv);
            }
        }
        Some(best.1)
    }
}
