//! How every limit is divided: between the steps of the driver, and between the searches of a command.

use std::time::Duration;

use crate::search::choice::Pick;
use crate::search::exact::Prover;
use crate::search::root::{Root, SelectivePlayer};
use crate::search::rules::MoveId;
use crate::search::runtime::budget::{Budget, Limits};
use crate::search::runtime::threads::Threads;

/// Past this many expected nodes, no limit that anyone would give is enough for a proof.
pub const HOPELESS_NODES: f64 = 1e20;
/// Up to this many times the limit, an unfinished proof finds more wins than the player does.
const NEAR_LIMITS: f64 = 100.0;
/// One who plays for the win is not needed for a proof of up to this many times the limit, and leaves most of
/// the time to a proof of up to that many.
const EASY_LIMITS: f64 = 0.2;
const CLOSE_LIMITS: f64 = 10.0;
/// A budget of nodes tries a solve that looks this many times too long, since the forecast is rough.
const OPTIMISM: f64 = 4.0;
/// A smaller budget cannot spare a failed try, so its optimism shrinks with it, down to none.
const AMPLE_NODES: f64 = 10_000.0;
/// This many of the player's nodes are not worth saving, however slow they are.
const FEW_NODES: u64 = 200;
/// The part of the time that shows whether the player sees anything. The rest would add only a ply or two.
const LOOK: f64 = 0.03;

/// Nodes that are enough to read a move's proof from the table.
pub const LOOKUP_NODES: u64 = 16;
/// Under a budget of nodes, proving a trap sound may take the nodes of the solve again, and this many more.
pub const TRAP_NODES: u64 = 1000;
/// The part of the player's share that may go to an estimate for each move.
pub const ESTIMATES: f64 = 0.5;
/// The search starts again from the root after each interval, so a shorter interval might never reach new ground.
pub const SHORTEST_INTERVAL: Duration = Duration::from_millis(10);
/// How long a cancelled solve goes on, to find a move worth showing.
pub const OVERTIME: Duration = Duration::from_millis(100);

// A command, and a position of a batch, leave these parts of their time for starting up and printing.
pub const COMMAND_MARGIN: f64 = 1.0 / 12.0;
pub const BATCH_MARGIN: f64 = 0.01;
const LONGEST_MARGIN: Duration = Duration::from_millis(250);

/// Every search leaves this part of its time for ending its threads and freeing its tables.
const ENDING_MARGIN: f64 = 0.04;
/// The time that a process takes before and after its `main`, with room for a slow start.
pub const PROCESS_TIME: Duration = Duration::from_millis(if cfg!(windows) { 30 } else { 5 });
/// The time for a small file to reach the disk.
pub const SAVING_TIME: Duration = Duration::from_millis(15);

/// A quick try settles a small position before threads or a large table are called on.
const QUICK_NODES: u64 = 50_000;
/// It takes no more of a limit than this, so that the first try of the solve still has a third.
const QUICK_SHARE: f64 = 0.04;

// A review proves, estimates, and proves again. These parts of what is left go to the first two.
pub const REVIEW_FIRST_PROOFS: f64 = 0.125;
pub const REVIEW_ESTIMATES: f64 = 0.2;
/// No estimate of one position of a game is worth more time.
pub const LONGEST_ESTIMATE: Duration = Duration::from_millis(150);
/// The part of a review's time for each of the two moves that it explains.
pub const REVIEW_STORY: f64 = 0.025;

// The study of a position gives these parts to its best line, and once that is proven, to estimates of its moves.
pub const STUDY_LINE: f64 = 0.5;
pub const STUDY_ESTIMATES: f64 = 0.25;

/// In the opening, an opponent gives this part of its time to its choice, and the rest to others that it may prefer.
pub const OPENING_CHOICE: f64 = 0.5;

/// The kinds of work that the driver does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Solve,
    /// Play against a clock. One who gambles gives up points of a lost game for the chance of a mistake.
    Clock {
        gambles: bool,
    },
    /// Play on a budget of nodes, where the player's slow nodes cost no more than the prover's.
    Nodes,
}

/// A part of what is left of a budget: a fraction of it, but no more than so many nodes.
#[derive(Clone, Copy, Debug)]
pub struct Share(f64, u64);

impl Share {
    pub fn of(self, budget: Budget<'_>) -> Budget<'_> {
        budget.share(self.0).at_most(self.1)
    }
}

/// What each of the driver's three steps gets.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub first_try: Option<Share>,
    pub player: Share,
    pub move_by_move: Option<Share>,
    /// Whether the player stops after a short look if its estimate is exactly 0.
    looks_first: bool,
    /// In place of `player`, for one that can play for the win.
    for_the_win: Option<Share>,
}

impl Plan {
    pub fn new<R: Root>(root: &R, task: Task, budget: Budget<'_>, threads: &Threads) -> Self {
        let expected = root.expected_nodes();
        let limits = expected / budget.nodes_at(R::Prover::NODES_PER_SECOND * threads.count() as f64);
        let (is_near, is_hopeless) = match task {
            _ if budget.is_unlimited() => (true, false),
            Task::Nodes => {
                let nodes = budget.nodes_left() as f64;
                (expected <= nodes * (OPTIMISM * nodes / AMPLE_NODES).clamp(1.0, OPTIMISM), false)
            }
            _ => (expected <= HOPELESS_NODES && limits <= NEAR_LIMITS, expected > HOPELESS_NODES),
        };
        // The player gets the nodes that take as long as this fraction of the prover's would.
        let as_long_as = |fraction: f64, nodes: f64| {
            let nodes = (fraction * nodes.min(budget.nodes_left() as f64)) as u64;
            Share(fraction, (nodes / root.player().node_cost()).max(nodes.min(FEW_NODES)))
        };
        let part = |fraction| Share(fraction, u64::MAX);
        let (first_try, player, move_by_move) = match task {
            // The first try has more than a third, so three times what a solve needs is always enough.
            Task::Solve if is_near => (Some(part(0.35)), as_long_as(0.1, expected), Some(part(1.0))),
            Task::Solve if is_hopeless => (Some(Share(0.35, 1_000_000)), as_long_as(1.0, expected), None),
            Task::Solve => (Some(part(0.35)), as_long_as(0.9, expected), Some(part(1.0))),

            Task::Clock { .. } if is_near => (None, as_long_as(0.1, expected), Some(part(1.0))),
            Task::Clock { .. } if is_hopeless => (None, part(1.0), None),
            // A kept table may hold the proof.
            Task::Clock { .. } => (None, part(0.9), Some(Share(1.0, 4000))),

            Task::Nodes if is_near => (Some(part(0.7)), part(1.0), None),
            Task::Nodes => (None, part(1.0), None),
        };
        let looks_first = !is_near && task != Task::Nodes && budget.is_bound_by_clock();
        let is_timed_play = matches!(task, Task::Clock { .. }) && budget.is_bound_by_clock();
        let for_the_win = (is_timed_play && limits > EASY_LIMITS)
            .then(|| part(if limits <= CLOSE_LIMITS { 0.3 } else { 0.95 }));
        Self { first_try, player, move_by_move, looks_first, for_the_win }
    }

    /// The second step. A player may add the moves that it likes next best.
    pub fn ask_player(
        &self,
        root: &impl Root,
        budget: Budget<'_>,
        threads: &Threads,
        draw: i32,
        seed: Option<u64>,
    ) -> (Pick, Vec<MoveId>) {
        let (player, board) = (root.player(), root.board());
        let winning =
            self.for_the_win.and_then(|share| player.play_to_win(board, draw, share.of(budget), seed));
        winning.unwrap_or_else(|| {
            let ask = |share: Share| player.choose(board, share.of(budget), threads, seed);
            let look = self.looks_first.then(|| ask(Share(LOOK, self.player.1)));
            (look.filter(|pick| pick.value == 0).unwrap_or_else(|| ask(self.player)), Vec::new())
        })
    }
}

/// Limits that leave a `margin` of the time.
pub fn leaving(margin: f64, nodes: Option<u64>, time: Option<Duration>) -> Limits {
    Limits { nodes, time: time.map(|time| time - time.mul_f64(margin).min(LONGEST_MARGIN)), ..Limits::none() }
}

/// The part of a request's budget in which it may search.
pub fn before_ending(budget: Budget<'_>) -> Budget<'_> {
    budget.leaving(ENDING_MARGIN, 0, LONGEST_MARGIN)
}

/// What an entry's clock leaves for its searches, after an `overhead` that may take at most half.
pub fn entry_time(clock: Duration, overhead: Duration) -> Duration {
    clock - overhead.min(clock / 2)
}

/// What a turn's `time` leaves for its moves, if they share a table that is freed after the last.
pub fn turn_time(time: Duration) -> Duration {
    time - time.mul_f64(ENDING_MARGIN).min(LONGEST_MARGIN)
}

/// One move's part of the time `left` for a turn in which `later` moves may follow. What it does not use goes to them.
pub fn time_in_turn(left: Duration, later: u32) -> Duration {
    left / (later + 1)
}

/// The limits of a quick try, or `None` if they are so tight that it gets all of them.
pub fn quick_try(limits: &Limits) -> Option<Limits> {
    let is_tight = limits.nodes.is_some_and(|nodes| nodes <= 4 * QUICK_NODES)
        || limits.time.is_some_and(|time| time <= Duration::from_millis(50));
    let nodes =
        limits.nodes.map_or(QUICK_NODES, |nodes| QUICK_NODES.min((QUICK_SHARE * nodes as f64) as u64));
    let time = limits.time.map(|time| time.mul_f64(QUICK_SHARE));
    (!is_tight).then(|| Limits { nodes: Some(nodes), time, ..limits.clone() })
}

/// The first try of a solve that is saved as it goes, which leaves only a moment for the other steps.
pub fn first_try_when_saving(budget: Budget<'_>) -> Budget<'_> {
    budget.leaving(0.02, 2_000_000, Duration::from_secs(1))
}

/// One move's part of a whole game's time. A game is decided about where it can first be solved, and
/// each move after that is far cheaper than the last.
pub fn time_for_move<R: Root>(root: &R, left: Duration) -> Duration {
    let deciding = left.mul_f64(0.4);
    let nodes = OPTIMISM * deciding.as_secs_f64() * R::Prover::NODES_PER_SECOND;
    match !left.is_zero() && root.expected_nodes() <= nodes {
        true => deciding,
        false => left / (2 * root.moves_left()).max(1),
    }
}
