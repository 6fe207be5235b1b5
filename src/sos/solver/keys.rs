//! Table keys for quiet states: the live triples and the blanks, under the root's symmetries.

use super::lookup::Lookup;
use super::state::State;
use crate::bits::{Bits, GOLDEN, Set, mix};
use crate::search::exact::Key;
use crate::sos::structure::{PASS, Remains};

/// With fewer blanks, tabulating the symmetries takes longer than they save.
const FEWEST_BLANKS_FOR_SYMMETRY: usize = 10;

pub struct Keys<const M: usize, const T: usize> {
    /// The number of triples, if they and the blanks fit a key with a bit each.
    exact_shift: Option<u32>,
    symmetries: Option<Symmetries<M, T>>,
}

/// The turns and reflections that map the root's remains onto themselves, the identity first.
struct Symmetries<const M: usize, const T: usize> {
    /// From triples to their images, a word for each symmetry.
    triples: Lookup<T, Set<8>>,
    blanks: Vec<Lookup<M, Set<M>>>,
}

impl<const M: usize, const T: usize> Keys<M, T> {
    pub fn new(remains: &Remains) -> Self {
        let (blanks, triples) = (remains.squares.len(), remains.triples.len());
        let exact = blanks <= 64 && triples <= 64 && blanks + triples <= Key::BITS as usize;
        let symmetric = triples <= 64 && blanks > FEWEST_BLANKS_FOR_SYMMETRY;
        Self {
            exact_shift: exact.then_some(triples as u32),
            symmetries: symmetric.then(|| Symmetries::of(remains)).flatten(),
        }
    }

    #[inline(always)]
    pub fn of(&self, quiet: &State<M, T>) -> Key {
        let (mut triples, mut blanks) = (quiet.distant(), quiet.moves.blanks());
        if let Some(symmetries) = &self.symmetries {
            let images = symmetries.triples.merged(triples).0;
            let (mut least, mut chosen) = (images[0], 0);
            for (symmetry, &image) in images.iter().enumerate().take(symmetries.blanks.len()).skip(1) {
                chosen = std::hint::select_unpredictable(image < least, symmetry, chosen);
                least = least.min(image);
            }
            (triples.0[0], blanks) = (least, symmetries.blanks[chosen].merged(blanks));
        }
        if let Some(shift) = self.exact_shift {
            let bits = u128::from(blanks.0[0]) << shift | u128::from(triples.0[0]);
            return Key::new(bits as u64, (bits >> 64) as u32);
        }
        let (mut low, mut high) = (0, 0);
        for &word in triples.0.iter().chain(&blanks.0[..M.div_ceil(2)]) {
            low = mix(low ^ word).wrapping_add(high);
            high = mix(high.wrapping_add(low) ^ GOLDEN);
        }
        Key::new(low, high as u32)
    }
}

impl<const M: usize, const T: usize> Symmetries<M, T> {
    fn of(remains: &Remains) -> Option<Self> {
        let ways = if remains.rows == remains.columns { 8 } else { 4 };
        let maps: Vec<Renumbering> = (0..ways).filter_map(|way| Renumbering::of(remains, way)).collect();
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

/// Where a symmetry takes each blank and each triple.
struct Renumbering {
    blanks: Vec<usize>,
    triples: Vec<usize>,
}

impl Renumbering {
    /// The bits of `way` reflect the rows, reflect the columns and transpose.
    fn of(remains: &Remains, way: usize) -> Option<Self> {
        let Remains { rows, columns, squares, triples } = remains;
        let mut blanks = vec![PASS];
        for &square in &squares[1..] {
            let (row, column) = (usize::from(square) / columns, usize::from(square) % columns);
            let row = if way & 1 == 0 { row } else { rows - 1 - row };
            let column = if way & 2 == 0 { column } else { columns - 1 - column };
            let image = if way & 4 == 0 { row * columns + column } else { column * columns + row };
            blanks.push(1 + squares[1..].binary_search(&(image as u16)).ok()?);
        }
        // Triples that lack the same single letter look alike, so each image is given out once.
        let mut unused: Vec<Option<[u16; 3]>> = triples.iter().copied().map(Some).collect();
        let image = |triple: &[u16; 3]| {
            let [first, middle, last] = triple.map(|blank| blanks[usize::from(blank)] as u16);
            let alike = [Some([first, middle, last]), Some([last, middle, first])];
            let image = unused.iter().position(|other| alike.contains(other))?;
            unused[image] = None;
            Some(image)
        };
        let triples = triples.iter().map(image).collect::<Option<_>>()?;
        Some(Self { blanks, triples })
    }
}
