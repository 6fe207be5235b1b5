//! Independent chains and loops, and the exact value of a position that holds nothing else.

/// The independent chains and loops of a position, reduced to what its value depends on.
///
/// Whatever else is on the board, two chains of one box cancel, as do two chains of two; chains
/// of `a, b >= 4` boxes act as one of `a + b - 4`, and loops of `a, b >= 8` as one of `a + b - 8`.
/// `docs/solving-dots.md` has the arguments.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Endgame(u64);

/// A field of an [`Endgame`]: its lowest bit and its width.
#[derive(Clone, Copy)]
struct Field(u32, u32);

const ONE: Field = Field(0, 1);
const TWO: Field = Field(2, 1);
/// A bit above each of those two, into which a pair cancels.
const CARRIES: u64 = 0b1010;
const THREES: Field = Field(4, 10);
/// The length of the merged chain of four or more, or zero.
const LONG_CHAIN: Field = Field(14, 10);
const FOUR_LOOPS: Field = Field(24, 10);
const SIX_LOOPS: Field = Field(34, 10);
/// The length of the merged loop of eight or more, or zero.
const LONG_LOOP: Field = Field(44, 10);

impl Endgame {
    #[inline]
    fn get(self, Field(shift, width): Field) -> i32 {
        (self.0 >> shift & ((1 << width) - 1)) as i32
    }

    #[inline]
    fn add(&mut self, Field(shift, _): Field, amount: i32) {
        self.0 = self.0.wrapping_add_signed(i64::from(amount) << shift);
    }

    /// Adds a chain of `boxes` boxes that runs from the border to the border.
    #[inline]
    pub fn add_chain(&mut self, boxes: i32) {
        match boxes {
            1 | 2 => self.0 ^= 1 << (2 * boxes - 2),
            3 => self.add(THREES, 1),
            _ if self.get(LONG_CHAIN) == 0 => self.add(LONG_CHAIN, boxes),
            _ => self.add(LONG_CHAIN, boxes - 4),
        }
    }

    /// [`add_chain`](Self::add_chain) for many lengths in turn, without a branch. A length of 0 adds nothing.
    #[inline(always)]
    pub fn with_chain(self) -> impl Fn(u8) -> Self {
        static STEPS: [[u64; 256]; 2] = {
            let (mut steps, mut boxes) = ([[0; 256]; 2], 1);
            while boxes < 256 {
                (steps[0][boxes], steps[1][boxes]) = match boxes {
                    1..=3 => (1 << (2 * boxes - 2), 1 << (2 * boxes - 2)),
                    _ => ((boxes as u64) << LONG_CHAIN.0, (boxes as u64 - 4) << LONG_CHAIN.0),
                };
                boxes += 1;
            }
            steps
        };
        let steps = &STEPS[usize::from(self.get(LONG_CHAIN) > 0)];
        move |boxes| Self((self.0 + steps[usize::from(boxes)]) & !CARRIES)
    }

    /// The most that opening a long chain or a loop can be worth.
    #[inline(always)]
    pub fn loony_ceiling(self) -> i32 {
        if self.0 >> THREES.0 == 0 { i32::MIN } else { 0 }
    }

    /// Adds a loop of `boxes` boxes, which on a grid is even and at least four.
    #[inline]
    pub fn add_loop(&mut self, boxes: i32) {
        match boxes {
            4 => self.add(FOUR_LOOPS, 1),
            6 => self.add(SIX_LOOPS, 1),
            _ if self.get(LONG_LOOP) == 0 => self.add(LONG_LOOP, boxes),
            _ => self.add(LONG_LOOP, boxes - 8),
        }
    }

    /// The chains of three, the loops of four and the loops of six: those on which control can lose.
    #[inline]
    pub fn small_pieces(self) -> [i32; 3] {
        [THREES, FOUR_LOOPS, SIX_LOOPS].map(|field| self.get(field))
    }

    /// The whole of the reduced endgame, for keys.
    #[inline]
    pub fn bits(self) -> u64 {
        self.0
    }

    /// The boxes of the reduced endgame. They have the parity of the boxes that were added.
    #[inline]
    pub fn boxes(self) -> i32 {
        self.get(ONE) + 2 * self.get(TWO) + self.loony_boxes()
    }

    #[inline]
    fn loony_boxes(self) -> i32 {
        3 * self.get(THREES)
            + self.get(LONG_CHAIN)
            + 4 * self.get(FOUR_LOOPS)
            + 6 * self.get(SIX_LOOPS)
            + self.get(LONG_LOOP)
    }

    /// Removes the shortest chain of one or two boxes and returns its length.
    #[inline]
    pub fn take_short_chain(&mut self) -> Option<i32> {
        let shortest = self.0 & self.0.wrapping_neg() & 0b101;
        self.0 ^= shortest;
        (shortest != 0).then_some(1 + (shortest >> TWO.0) as i32)
    }

    /// Removes the shortest chain of three or more boxes and returns its length.
    #[inline]
    pub fn take_long_chain(&mut self) -> Option<i32> {
        self.take_one(THREES, 3).or_else(|| self.take_merged(LONG_CHAIN))
    }

    /// Removes the shortest loop and returns its length.
    #[inline]
    pub fn take_loop(&mut self) -> Option<i32> {
        self.take_one(FOUR_LOOPS, 4)
            .or_else(|| self.take_one(SIX_LOOPS, 6))
            .or_else(|| self.take_merged(LONG_LOOP))
    }

    #[inline]
    fn take_one(&mut self, count: Field, boxes: i32) -> Option<i32> {
        (self.get(count) > 0).then(|| {
            self.add(count, -1);
            boxes
        })
    }

    #[inline]
    fn take_merged(&mut self, length: Field) -> Option<i32> {
        let boxes = self.get(length);
        self.add(length, -boxes);
        (boxes > 0).then_some(boxes)
    }

    /// The exact future margin of the player who must open something.
    #[inline]
    pub fn value(self) -> i32 {
        // Short chains go first, the shorter before the longer, and each passes the move on.
        let mut value = -self.controller_margin();
        if self.get(TWO) == 1 {
            value = -2 - value;
        }
        if self.get(ONE) == 1 {
            value = -1 - value;
        }
        value
    }

    /// The margin of the player who is not to move, with the short chains gone. This is the closed
    /// form of Allcock, "Best play in Dots & Boxes endgames" (arXiv 1811.10747).
    fn controller_margin(self) -> i32 {
        let boxes = self.loony_boxes();
        let (threes, four_loops) = (self.get(THREES), self.get(FOUR_LOOPS));
        let has_long_chain = self.get(LONG_CHAIN) > 0;
        let chains = threes + i32::from(has_long_chain);
        let loops = four_loops + self.get(SIX_LOOPS) + i32::from(self.get(LONG_LOOP) > 0);
        // Keeping control costs four a chain and eight a loop, except at the very end.
        let refund = match (chains, loops) {
            (0, 0) => return 0,
            (0, _) => 8,
            (_, 1..) if !has_long_chain => 6,
            _ => 4,
        };
        let controlled = boxes - 4 * chains - 8 * loops + refund;
        let two_threes_and_a_four_loop = threes == 2 && boxes == 10;
        if controlled >= 2 {
            controlled
        } else if controlled == 0 && four_loops > 0 && !two_threes_and_a_four_loop {
            0
        } else if threes == 0 || (threes == 1 && boxes % 4 == 3) {
            if controlled + 4 * four_loops >= 2 {
                4 - (controlled.rem_euclid(8) - 4).abs()
            } else {
                match (boxes % 4, four_loops % 2) {
                    (2, _) => 2,
                    (0, 0) => 4,
                    (0, _) => 0,
                    (_, 0) => 3,
                    _ => 1,
                }
            }
        } else {
            2 - boxes % 2
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Endgame;
    use std::collections::HashMap;

    /// A length, and the boxes that the taker may hand back: none, two of a chain, four of a loop.
    type Piece = (i32, i32);
    const PIECES: [Piece; 11] =
        [(1, 0), (2, 0), (3, 2), (4, 2), (5, 2), (6, 2), (9, 2), (4, 4), (6, 4), (8, 4), (10, 4)];
    type Counts = [u8; PIECES.len()];

    /// Tries every opening and both replies, with no reduction.
    fn searched(counts: Counts, known: &mut HashMap<Counts, i32>) -> i32 {
        if let Some(&value) = known.get(&counts) {
            return value;
        }
        let openings = (0..PIECES.len()).filter(|&kind| counts[kind] > 0).map(|kind| {
            let (boxes, spare) = PIECES[kind];
            let mut rest = counts;
            rest[kind] -= 1;
            let rest = searched(rest, known);
            let taken = -boxes - rest;
            if spare == 0 { taken } else { taken.min(2 * spare - boxes + rest) }
        });
        let value = openings.max().unwrap_or(0);
        known.insert(counts, value);
        value
    }

    #[test]
    fn closed_form_matches_search() {
        let mut known = HashMap::new();
        searched([3, 3, 4, 2, 1, 1, 1, 4, 3, 2, 1], &mut known);
        searched([1, 1, 12, 0, 1, 0, 1, 12, 12, 0, 1], &mut known);
        for (counts, value) in known {
            let mut endgame = Endgame::default();
            for ((boxes, spare), count) in PIECES.into_iter().zip(counts) {
                for _ in 0..count {
                    if spare == 4 { endgame.add_loop(boxes) } else { endgame.add_chain(boxes) }
                }
            }
            assert_eq!(endgame.value(), value, "{counts:?}");
        }
    }
}
