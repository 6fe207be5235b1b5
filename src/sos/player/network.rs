//! The player's network, which passes messages along the graph of a board's moves.
//!
//! Each move holds a few numbers, and so does the board. In each round a move adds what it learns from its
//! rival, its linked moves, its open triples and the board; then the board adds what it learns from the moves.
//! Only sums, products and comparisons are used, in a fixed order, so every machine gets the same result.

use std::array::from_fn;
use std::sync::LazyLock;

use super::graph::{BUILDS, FACTS, MoveGraph};
use super::weights::WEIGHTS;
use crate::bits::{Bits, Cpu};
use crate::sos::evaluation::network::add_weighted;
use crate::sos::evaluation::terms::COUNTS;

/// How many numbers a move holds.
pub const WIDTH: usize = 16;
/// How many the board holds.
pub const BOARD_WIDTH: usize = 32;
/// What the board learns from: its own numbers, then the total and the greatest of each of the moves'.
pub const SUMMARY: usize = BOARD_WIDTH + 2 * WIDTH;
/// How far news travels along the graph.
pub const ROUNDS: usize = 4;
/// What a stored weight of 1 stands for.
pub const STEP: f32 = 1.0 / 64.0;
/// A move has few links and many open triples, so these shares of their numbers reach it.
pub const SHARES: [f32; 2] = [0.5, 0.125];

/// A move's numbers.
pub type Row = [f32; WIDTH];
/// The board's numbers.
pub type BoardRow = [f32; BOARD_WIDTH];

/// The weights of one round.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Round {
    /// To a move from itself, its rival, its linked moves and its open triples.
    pub to_move: [[Row; WIDTH]; 4],
    /// To every move from the board.
    pub from_board: [Row; BOARD_WIDTH],
    /// To the board from its summary.
    pub to_board: [BoardRow; SUMMARY],
}

/// All the weights.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct GraphNetwork {
    /// What each fact adds to a move's first numbers.
    pub facts: [Row; FACTS],
    /// What each count adds to the board's.
    pub counts: [BoardRow; COUNTS],
    /// The rounds, in order.
    pub rounds: [Round; ROUNDS],
    /// From a move's last numbers to its merit.
    pub merit: Row,
    /// From the board's last numbers to the value and the doubt.
    pub verdict: [[f32; 2]; BOARD_WIDTH],
}

/// The numbers of one board, before and after each round. A fitter needs them all.
#[derive(Debug, Default)]
pub struct Activity {
    /// Those of each vertex.
    pub moves: [Vec<Row>; ROUNDS + 1],
    /// What reaches each vertex along its links, and along its open triples.
    pub messages: [[Vec<Row>; 2]; ROUNDS],
    /// Those of the board.
    pub board: [BoardRow; ROUNDS + 1],
}

/// What the network makes of a board, in points.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    /// The estimate, with the points of the run.
    pub value: f32,
    /// How far off that is likely to be.
    pub doubt: f32,
}

impl GraphNetwork {
    /// The network that `fit_sos` wrote.
    pub fn fitted() -> &'static Self {
        static FITTED: LazyLock<Box<GraphNetwork>> = LazyLock::new(|| {
            GraphNetwork::from_weights(WEIGHTS.iter().map(|&weight| f32::from(weight) * STEP))
        });
        &FITTED
    }

    /// Takes weights in the order of [`tables`](Self::tables). Any that are missing are 0.
    pub fn from_weights(weights: impl IntoIterator<Item = f32>) -> Box<Self> {
        let (row, board_row) = ([0.0; WIDTH], [0.0; BOARD_WIDTH]);
        let round = Round {
            to_move: [[row; WIDTH]; 4],
            from_board: [row; BOARD_WIDTH],
            to_board: [board_row; SUMMARY],
        };
        let mut network = Box::new(Self {
            facts: [row; FACTS],
            counts: [board_row; COUNTS],
            rounds: [round; ROUNDS],
            merit: row,
            verdict: [[0.0; 2]; BOARD_WIDTH],
        });
        let places = network.tables().into_iter().flat_map(|(table, _)| table);
        places.zip(weights).for_each(|(place, weight)| *place = weight);
        network
    }

    /// Each table of weights, with the length of its rows.
    pub fn tables(&mut self) -> Vec<(&mut [f32], usize)> {
        let mut tables =
            vec![(self.facts.as_flattened_mut(), WIDTH), (self.counts.as_flattened_mut(), BOARD_WIDTH)];
        for round in &mut self.rounds {
            tables.push((round.to_move.as_flattened_mut().as_flattened_mut(), WIDTH));
            tables.push((round.from_board.as_flattened_mut(), WIDTH));
            tables.push((round.to_board.as_flattened_mut(), BOARD_WIDTH));
        }
        tables.extend([(&mut self.merit[..], 1), (self.verdict.as_flattened_mut(), 2)]);
        tables
    }

    /// Judges a board, and leaves its numbers in `activity`.
    pub fn judge(&self, graph: &MoveGraph, activity: &mut Activity) -> Verdict {
        self.judge_on(Cpu::detect(), graph, activity)
    }

    pub(crate) fn judge_on(&self, cpu: Cpu, graph: &MoveGraph, activity: &mut Activity) -> Verdict {
        cpu.run(
            #[inline(always)]
            || self.run_rounds(graph, activity),
        );
        let [value, doubt] = add_weighted([graph.run as f32, 0.0], &activity.board[ROUNDS], &self.verdict);
        if graph.is_drawn { Verdict { value: 0.0, doubt: 0.0 } } else { Verdict { value, doubt } }
    }

    /// The logarithm of a move's odds of being best, on the board that was judged last.
    #[inline]
    pub fn merit(&self, activity: &Activity, vertex: usize) -> f32 {
        let products: Row = from_fn(|unit| activity.moves[ROUNDS][vertex][unit] * self.merit[unit]);
        products.as_chunks::<4>().0.iter().fold([0.0; 4], |lanes, more| plus(&lanes, more)).iter().sum()
    }

    #[inline(always)]
    fn run_rounds(&self, graph: &MoveGraph, Activity { moves, messages, board }: &mut Activity) {
        board[0] =
            greater(&[0.0; BOARD_WIDTH], &add_weighted([0.0; BOARD_WIDTH], &graph.counts, &self.counts));
        moves[0].clear();
        for &facts in &graph.facts {
            let mut row = [0.0; WIDTH];
            for fact in u64::from(facts).members() {
                row = plus(&row, &self.facts[fact]);
            }
            moves[0].push(row);
        }
        for (index, (round, messages)) in self.rounds.iter().zip(messages).enumerate() {
            let [before, after] = moves.get_disjoint_mut([index, index + 1]).expect("two rounds");
            send(graph, [before, before], messages);
            round.teach_moves(graph, &board[index], before, messages, after);
            let news = add_weighted([0.0; BOARD_WIDTH], &summary(&board[index], after), &round.to_board);
            board[index + 1] = plus(&board[index], &greater(&[0.0; BOARD_WIDTH], &news));
        }
    }
}

impl Round {
    #[inline(always)]
    fn teach_moves(
        &self,
        graph: &MoveGraph,
        board: &BoardRow,
        before: &[Row],
        messages: &[Vec<Row>; 2],
        after: &mut Vec<Row>,
    ) {
        let from_board = add_weighted([0.0; WIDTH], board, &self.from_board);
        after.clear();
        for s in (0..before.len()).step_by(2) {
            let o = s + 1;
            let [mut own, mut other] = [[from_board; 2], [[0.0; WIDTH]; 2]];
            own = add_both(own, [&before[s], &before[o]], &self.to_move[0]);
            other = add_both(other, [&before[o], &before[s]], &self.to_move[1]);
            let mut linked =
                add_both([[0.0; WIDTH]; 2], [&messages[0][s], &messages[0][o]], &self.to_move[2]);
            if (graph.facts[s] | graph.facts[o]) & BUILDS != 0 {
                let open = add_both([[0.0; WIDTH]; 2], [&messages[1][s], &messages[1][o]], &self.to_move[3]);
                linked = [plus(&linked[0], &open[0]), plus(&linked[1], &open[1])];
            }
            after.push(plus(
                &before[s],
                &greater(&[0.0; WIDTH], &plus(&plus(&own[0], &other[0]), &linked[0])),
            ));
            after.push(plus(
                &before[o],
                &greater(&[0.0; WIDTH], &plus(&plus(&own[1], &other[1]), &linked[1])),
            ));
        }
    }
}

/// Weighs the inputs of both letters at once, so that each weight is fetched once.
#[inline(always)]
pub fn add_both(mut sums: [Row; 2], [s, o]: [&Row; 2], weights: &[Row; WIDTH]) -> [Row; 2] {
    for (unit, row) in weights.iter().enumerate() {
        sums = [add_scaled(&sums[0], s[unit], row), add_scaled(&sums[1], o[unit], row)];
    }
    sums
}

/// Gives each vertex its share of the rows of its linked moves, and of the other moves of its open triples.
#[inline(always)]
pub fn send(graph: &MoveGraph, [by_link, by_open]: [&[Row]; 2], messages: &mut [Vec<Row>; 2]) {
    for inbox in messages.iter_mut() {
        inbox.clear();
        inbox.resize(by_link.len(), [0.0; WIDTH]);
    }
    let [linked, open] = messages;
    for &[one, other] in &graph.links {
        let (one, other) = (usize::from(one), usize::from(other));
        linked[one] = add_scaled(&linked[one], SHARES[0], &by_link[other]);
        linked[other] = add_scaled(&linked[other], SHARES[0], &by_link[one]);
    }
    for &[first, middle, last] in &graph.open {
        let (first, middle, last) = (usize::from(first), usize::from(middle), usize::from(last));
        open[first] = add_scaled(&open[first], SHARES[1], &plus(&by_open[middle], &by_open[last]));
        open[middle] = add_scaled(&open[middle], SHARES[1], &plus(&by_open[first], &by_open[last]));
        open[last] = add_scaled(&open[last], SHARES[1], &plus(&by_open[first], &by_open[middle]));
    }
}

/// See [`SUMMARY`].
#[inline(always)]
pub fn summary(board: &BoardRow, moves: &[Row]) -> [f32; SUMMARY] {
    let (mut total, mut greatest, share) = ([0.0; WIDTH], [0.0; WIDTH], share_of_total(moves.len()));
    for row in moves {
        (total, greatest) = (add_scaled(&total, share, row), greater(&greatest, row));
    }
    let mut summary = [0.0; SUMMARY];
    summary[..BOARD_WIDTH].copy_from_slice(board);
    summary[BOARD_WIDTH..].copy_from_slice([total, greatest].as_flattened());
    summary
}

/// A total on a small board and a mean on a large one, so that large boards look like those fitted on.
#[inline(always)]
pub fn share_of_total(vertices: usize) -> f32 {
    2.0 / vertices.max(64) as f32
}

/// `sums`, and `row` times `scale`.
#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &[f32; N], scale: f32, row: &[f32; N]) -> [f32; N] {
    let mut sums = *sums;
    for unit in 0..N {
        sums[unit] += scale * row[unit];
    }
    sums
}

#[inline(always)]
fn plus<const N: usize>(one: &[f32; N], other: &[f32; N]) -> [f32; N] {
    add_scaled(one, 1.0, other)
}

#[inline(always)]
fn greater<const N: usize>(one: &[f32; N], other: &[f32; N]) -> [f32; N] {
    let mut greater = *one;
    for unit in 0..N {
        greater[unit] = if other[unit] > one[unit] { other[unit] } else { one[unit] };
    }
    greater
}
