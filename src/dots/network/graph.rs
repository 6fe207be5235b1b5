//! What the player's network is shown of a quiet board: its chains, its junctions, and what is true of each.

use arrayvec::ArrayVec;

use crate::dots::board::Board;
use crate::dots::evaluation::features::{Features, Rest};
use crate::dots::geometry::{Geometry, OUTSIDE};
use crate::dots::structure::{Chain, Chains, LONG};

/// The most lines of a board that the network plays on. No such board has more boxes or dots.
pub const MOST_LINES: usize = 64;

/// The three kinds of vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// A chain or a loop. A safe line is a chain of no boxes.
    Chain,
    /// A box with three or four free lines.
    Junction,
    /// There is one, and every other vertex is joined to it.
    Board,
}

/// How many values each feature of a level can have.
const CHAIN_FEATURES: [usize; 2] = [5 * LENGTHS, 1 + 2 * 7 * 4];
const JUNCTION_FEATURES: [usize; 1] = [2];
const BOARD_FEATURES: [usize; 8] = [2 * 7, 2 * 2 * 2, 6 * 6, 5 * 3, 24, 24, 28, 4 * 3];
const LENGTHS: usize = 8;

impl Level {
    /// The values of all its features, which are numbered one after another.
    pub fn features(self) -> usize {
        match self {
            Self::Chain => CHAIN_FEATURES.iter().sum(),
            Self::Junction => JUNCTION_FEATURES.iter().sum(),
            Self::Board => BOARD_FEATURES.iter().sum(),
        }
    }
}

/// Nothing in it says where a chain lies, so turning or mirroring the board changes only the order.
#[derive(Default)]
pub struct Graph {
    /// In the order of their lowest lines.
    pub chains: ArrayVec<Chain, MOST_LINES>,
    /// How many there are.
    pub junctions: usize,
    /// Each end of a chain at a junction, as the numbers of those two.
    pub ends: ArrayVec<[u8; 2], { 2 * MOST_LINES }>,
    /// For each level, pairs of a vertex and one of its features.
    pub features: [ArrayVec<[u8; 2], { 3 * MOST_LINES }>; 3],
}

impl Graph {
    pub(crate) fn of(geometry: &Geometry<u64>, board: &Board<u64>) -> Self {
        let (chains, mut graph) = (Chains::of(geometry, board), Self::default());
        let mut numbers = [0; MOST_LINES];
        for of_box in chains.junctions() {
            numbers[usize::from(of_box)] = graph.junctions as u8;
            graph.note(Level::Junction, graph.junctions, chains.degree(of_box) as usize - 3);
            graph.junctions += 1;
        }
        graph.chains.extend(chains.all());
        let faces = Faces::of(geometry, board, &graph.chains);
        for index in 0..graph.chains.len() {
            let Chain { boxes, opener, ends } = graph.chains[index];
            let beyond = ends.map(|ends| ends.map(|end| end.beyond));
            for &junction in beyond.iter().flatten().filter(|&&beyond| beyond != OUTSIDE) {
                graph.ends.push([index as u8, numbers[usize::from(junction)]]);
            }
            let (kind, length) = match beyond {
                None => (0, boxes / 2),
                Some([OUTSIDE, OUTSIDE]) => (1, boxes),
                Some([OUTSIDE, _] | [_, OUTSIDE]) => (2, boxes),
                Some([one, other]) => (3 + usize::from(one == other), boxes),
            };
            graph.note(Level::Chain, index, kind * LENGTHS + usize::from(length).min(LENGTHS - 1));
            for face in faces.beside(opener.into()) {
                graph.note(Level::Chain, index, CHAIN_FEATURES[0] + face);
            }
        }
        graph.note_totals(Features::of(geometry, board).rest);
        graph
    }

    /// How many it has on a level.
    pub fn vertices(&self, level: Level) -> usize {
        [self.chains.len(), self.junctions, 1][level as usize]
    }

    fn note(&mut self, level: Level, vertex: usize, feature: usize) {
        self.features[level as usize].push([vertex as u8, feature as u8]);
    }

    /// Who wins control depends on whether counts are odd or even, which a network learns badly.
    fn note_totals(&mut self, rest: Rest) {
        let count = |is: &dyn Fn(&Chain) -> bool| self.chains.iter().filter(|chain| is(chain)).count();
        let of_length = |boxes: u16| count(&|chain| chain.is_independent() && chain.boxes == boxes);
        let is_long = |chain: &Chain| chain.is_independent() && chain.boxes >= LONG.into();
        let boxes_in = |is: &dyn Fn(&Chain) -> bool| -> usize {
            self.chains.iter().filter(|chain| is(chain)).map(|chain| usize::from(chain.boxes)).sum()
        };
        let (ones, twos, loops) = (of_length(1), of_length(2), count(&|chain| chain.ends.is_none()));
        let (long, boxes) = (count(&is_long) - loops, self.junctions + boxes_in(&|_| true));
        let turns = (self.chains.len() + self.junctions + long + loops) % 2;
        let (outlook, nim, stake) = match rest {
            Rest::Contested(fight) => (fight.outlook(), usize::from(fight.nim), fight.stake()),
            _ => (6, 0, i32::MAX / 2),
        };
        let capped = |count: usize| count.min(4 + count % 2);
        let values = [
            2 * outlook + turns,
            4 * (boxes % 2) + 2 * (ones % 2) + twos % 2,
            6 * capped(ones) + capped(twos),
            3 * long.min(4) + loops.min(2),
            (boxes_in(&is_long) + 10).saturating_sub(4 * long + 8 * loops),
            (stake + 4).max(0) as usize,
            boxes,
            3 * nim.min(3) + of_length(3).min(2),
        ];
        let mut first = 0;
        for (value, range) in values.into_iter().zip(BOARD_FEATURES) {
            self.note(Level::Board, 0, first + value.min(range - 1));
            first += range;
        }
    }
}

/// A face is a group of dots that drawn lines join. The chains around one form a ring, or a path from the border
/// to the border, which messages between neighbours cannot tell from any other path.
struct Faces {
    /// The faces at the two ends of each line.
    of_lines: [[u8; 2]; MOST_LINES],
    reaches_border: [bool; MOST_LINES],
    lines: [u8; MOST_LINES],
    chains: [u8; MOST_LINES],
}

impl Faces {
    fn of(geometry: &Geometry<u64>, board: &Board<u64>, chains: &[Chain]) -> Self {
        let size = geometry.size;
        let mut dots = [[0; 2]; MOST_LINES];
        for (of_box, &[top, bottom, left, right]) in geometry.edges.iter().enumerate() {
            let upper = (of_box + of_box / (size.columns - 1)) as u8;
            let lower = upper + size.columns as u8;
            dots[usize::from(top)] = [upper, upper + 1];
            dots[usize::from(bottom)] = [lower, lower + 1];
            dots[usize::from(left)] = [upper, lower];
            dots[usize::from(right)] = [upper + 1, lower + 1];
        }
        let is_free = |line: usize| board.free >> line & 1 == 1;
        let mut face_of: [u8; MOST_LINES] = std::array::from_fn(|dot| dot as u8);
        for line in (0..size.lines()).filter(|&line| !is_free(line)) {
            let [kept, merged] = dots[line].map(|dot| face_of[usize::from(dot)]);
            face_of.iter_mut().for_each(|face| *face = if *face == merged { kept } else { *face });
        }
        let of_lines = dots.map(|dots| dots.map(|dot| face_of[usize::from(dot)]));
        let none = [0; MOST_LINES];
        let mut faces = Self { of_lines, reaches_border: [false; MOST_LINES], lines: none, chains: none };
        for (line, beside) in geometry.boxes_beside.iter().enumerate() {
            for face in of_lines[line].map(usize::from) {
                faces.reaches_border[face] |= beside[1] == OUTSIDE;
                faces.lines[face] += u8::from(is_free(line));
            }
        }
        for face in chains.iter().flat_map(|chain| of_lines[usize::from(chain.opener)]) {
            faces.chains[usize::from(face)] += 1;
        }
        faces
    }

    /// A feature for the face at each end of a line, or 0 if those are one.
    fn beside(&self, line: usize) -> [usize; 2] {
        let faces = self.of_lines[line].map(usize::from);
        faces.map(|face| {
            let size = 4 * (self.lines[face].clamp(2, 8) - 2) + self.chains[face].clamp(1, 4) - 1;
            let kind = 2 * usize::from(size) + usize::from(self.reaches_border[face]);
            if faces[0] == faces[1] { 0 } else { 1 + kind }
        })
    }
}
