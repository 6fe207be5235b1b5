//! Table keys for quiet states: the live triples and the blanks, under the root's symmetries.

use super::codes::Codes;
use super::lookup::Lookup;
use super::symmetry::Renumbering;
use crate::bits::{Bits, GOLDEN, Set, mix};
use crate::search::exact::Key;
use crate::sos::structure::Remains;

/// With fewer blanks, tabulating the symmetries takes longer than they save.
const FEWEST_BLANKS_FOR_SYMMETRY: usize = 10;

pub enum Keys<const M: usize, const T: usize> {
    /// For a root of one-word sets, which never narrow. This is the faster kind.
    Words(Words),
    Codes(Codes<M, T>),
}

impl<const M: usize, const T: usize> Keys<M, T> {
    pub fn new(remains: &Remains) -> Self {
        if M == 1 { Self::Words(Words::new(remains)) } else { Self::Codes(Codes::new(remains)) }
    }
}

/// Keys that are made of the two sets themselves.
pub struct Words {
    /// The number of triples, if they and the blanks fit a key with a bit each.
    exact_shift: Option<u32>,
    symmetries: Option<Symmetries>,
}

struct Symmetries {
    /// From triples to their images, a word for each symmetry.
    triples: Lookup<1, Set<8>>,
    blanks: Vec<Lookup<1, Set<1>>>,
}

impl Words {
    fn new(remains: &Remains) -> Self {
        let (blanks, triples) = (remains.squares.len(), remains.triples.len());
        Self {
            exact_shift: (blanks + triples <= Key::BITS as usize).then_some(triples as u32),
            symmetries: (blanks > FEWEST_BLANKS_FOR_SYMMETRY).then(|| Symmetries::of(remains)).flatten(),
        }
    }

    #[inline(always)]
    pub fn key(&self, mut triples: u64, mut blanks: u64) -> Key {
        if let Some(symmetries) = &self.symmetries {
            let images = symmetries.triples.merged(Set([triples])).0;
            let (mut least, mut chosen) = (images[0], 0);
            for (symmetry, &image) in images.iter().enumerate().take(symmetries.blanks.len()).skip(1) {
                chosen = std::hint::select_unpredictable(image < least, symmetry, chosen);
                least = least.min(image);
            }
            (triples, Set([blanks])) = (least, symmetries.blanks[chosen].merged(Set([blanks])));
        }
        if let Some(shift) = self.exact_shift {
            let bits = u128::from(blanks) << shift | u128::from(triples);
            return Key::new(bits as u64, (bits >> 64) as u32);
        }
        let (mut low, mut high) = (0, 0);
        for word in [triples, blanks] {
            low = mix(low ^ word).wrapping_add(high);
            high = mix(high.wrapping_add(low) ^ GOLDEN);
        }
        Key::new(low, high as u32)
    }
}

impl Symmetries {
    fn of(remains: &Remains) -> Option<Self> {
        let maps = Renumbering::all(remains);
        let images = |triple: usize| {
            Set(std::array::from_fn(|way| maps.get(way).map_or(0, |map| 1 << map.triples[triple])))
        };
        (maps.len() > 1).then(|| Self {
            triples: Lookup::new((0..remains.triples.len()).map(images)),
            blanks: maps
                .iter()
                .map(|map| Lookup::new(map.blanks.iter().map(|&blank| Set::single(blank))))
                .collect(),
        })
    }
}
