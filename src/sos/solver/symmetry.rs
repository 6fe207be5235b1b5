//! The turns and reflections that map a root's remains onto themselves.

use crate::sos::structure::{PASS, Remains};

/// Where a symmetry takes each blank and each triple.
pub struct Renumbering {
    pub blanks: Vec<usize>,
    pub triples: Vec<usize>,
}

impl Renumbering {
    pub fn identity(remains: &Remains) -> Self {
        Self { blanks: (0..remains.squares.len()).collect(), triples: (0..remains.triples.len()).collect() }
    }

    /// The identity comes first.
    pub fn all(remains: &Remains) -> Vec<Self> {
        let ways = if remains.rows == remains.columns { 8 } else { 4 };
        [Self::identity(remains)]
            .into_iter()
            .chain((1..ways).filter_map(|way| Self::of(remains, way)))
            .collect()
    }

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
