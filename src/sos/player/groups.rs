//! The groups into which links join moves. A gift starts a run through its group.

use std::cell::RefCell;

/// How many facts describe a move's group.
pub const GROUP_FACTS: usize = SIZE_FACTS + 4;
const SIZE_FACTS: usize = 6;

/// For each number of links, from the lowest bit: whether it is 0, 2, 3 to 4, 4 to 7, from 7 on, from 12 on.
const SIZES: [u8; 13] = [1, 0, 2, 4, 4 | 8, 8, 8, 8 | 16, 16, 16, 16, 16, 16 | 32];

#[derive(Clone, Copy, Default)]
struct Group {
    /// Another vertex of the group; the vertex itself if it speaks for the group.
    parent: u16,
    moves: u16,
    links: u16,
    /// The blanks with both letters in the group.
    contested: u16,
}

pub struct Groups(Vec<Group>);

thread_local! {
    static GROUPS: RefCell<Groups> = const { RefCell::new(Groups(Vec::new())) };
}

impl Groups {
    /// Adds the facts of each vertex's group, from bit `first` on.
    pub fn add_facts(links: &[[u16; 2]], facts: &mut [u32], first: usize) {
        GROUPS.with_borrow_mut(|groups| {
            groups.find(links, facts.len());
            for (vertex, facts) in facts.iter_mut().enumerate() {
                *facts |= groups.facts(vertex) << first;
            }
        });
    }

    fn find(&mut self, links: &[[u16; 2]], vertices: usize) {
        self.0.clear();
        self.0.extend((0..vertices as u16).map(|parent| Group { parent, ..Group::default() }));
        for link in links {
            let [one, other] = link.map(|vertex| self.root(vertex));
            self.0[usize::from(one.max(other))].parent = one.min(other);
        }
        // A parent is never the higher vertex, so it already points at its root.
        for vertex in 0..vertices {
            let root = self.0[usize::from(self.0[vertex].parent)].parent;
            self.0[vertex].parent = root;
            self.0[usize::from(root)].moves += 1;
            self.0[usize::from(root)].contested +=
                u16::from(vertex % 2 == 1 && self.0[vertex - 1].parent == root);
        }
        for &[vertex, _] in links {
            let root = self.0[usize::from(vertex)].parent;
            self.0[usize::from(root)].links += 1;
        }
    }

    fn root(&mut self, mut vertex: u16) -> u16 {
        loop {
            let parent = self.0[usize::from(vertex)].parent;
            if parent == vertex {
                return vertex;
            }
            let grandparent = self.0[usize::from(parent)].parent;
            (self.0[usize::from(vertex)].parent, vertex) = (grandparent, grandparent);
        }
    }

    fn facts(&self, vertex: usize) -> u32 {
        let root = self.0[vertex].parent;
        let Group { moves, links, contested, .. } = self.0[usize::from(root)];
        let others =
            [(moves - contested) % 2 == 0, links >= moves, contested > 0, self.0[vertex ^ 1].parent == root];
        let others = others.iter().rev().fold(0, |bits, &holds| bits << 1 | u32::from(holds));
        others << SIZE_FACTS | u32::from(SIZES[usize::from(links).min(SIZES.len() - 1)])
    }
}
