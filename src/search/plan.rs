//! How a limit is divided between the selective player and the prover.

use std::time::Duration;

use super::budget::Budget;
use super::choice::Pick;
use super::exact::Prover;
use super::root::{Root, SelectivePlayer};
use super::threads::Threads;

/// A solve that looks this small beside the limit starts at once, with no estimate.
pub const FIRST_TRY_SHARE: f64 = 0.1;
/// Up to this many times the limit, an unfinished proof finds more wins than the player does.
const NEAR_LIMITS: f64 = 100.0;
/// Past this effort a dive would prove nothing, and its stack is large.
const HOPELESS_NODES: f64 = 1e20;
/// The player's part of a budget where it only tells the prover which move to try first.
const NEAR_SHARE: f64 = 0.1;
/// This many of the player's nodes are not worth saving, however slow they are.
const FEW_NODES: u64 = 200;
/// The player's part where the prover will hardly refute a move.
const FAR_SHARE: f64 = 0.9;
/// The part that shows whether the player sees anything. The rest would take it only a ply or two deeper.
const LOOK_SHARE: f64 = 0.03;
/// The part of a game's clock that a deciding move may take.
const DECIDING_SHARE: f64 = 0.4;
/// A move is deciding from when a solve looks at most this many times as long as that part.
const DECIDING_LIMITS: f64 = 4.0;

/// How a solve's effort compares with what a budget allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Distance {
    Easy,
    /// The proof may not finish, but will refute some moves.
    Near,
    Far,
    Hopeless,
}

impl Distance {
    pub fn of<R: Root>(root: &R, budget: Budget<'_>, threads: &Threads) -> Self {
        let nodes = budget.nodes_at(R::Prover::NODES_PER_SECOND * threads.count() as f64);
        match root.solving_effort() {
            _ if budget.is_unlimited() => Self::Easy,
            effort if effort > HOPELESS_NODES => Self::Hopeless,
            effort if effort <= FIRST_TRY_SHARE * nodes => Self::Easy,
            effort if effort <= NEAR_LIMITS * nodes => Self::Near,
            _ => Self::Far,
        }
    }

    /// The selective player's part of a budget.
    pub fn for_player<'a>(self, root: &impl Root, budget: Budget<'a>) -> Budget<'a> {
        match self {
            Self::Easy | Self::Near => {
                let nodes = (NEAR_SHARE * root.solving_effort().min(budget.nodes_left() as f64)) as u64;
                let as_long = nodes / root.player().node_cost();
                budget.share(NEAR_SHARE).at_most(as_long.max(nodes.min(FEW_NODES)))
            }
            Self::Far => budget.share(FAR_SHARE),
            Self::Hopeless => budget,
        }
    }
}

/// The player's move after a short look, if its estimate is exactly 0: it is blind, and is given no more time.
pub fn blind_pick(root: &impl Root, budget: Budget<'_>, threads: &Threads) -> Option<Pick> {
    let look = || root.player().choose(root.board(), budget.share(LOOK_SHARE), threads);
    budget.is_bound_by_clock().then(look).filter(|pick| pick.value == 0)
}

/// A game is decided about where it can first be solved, and each move after that is far cheaper than the last.
pub fn time_to_spend<R: Root>(root: &R, left: Duration) -> Duration {
    let deciding = left.mul_f64(DECIDING_SHARE);
    match root.solving_effort() <= DECIDING_LIMITS * deciding.as_secs_f64() * R::Prover::NODES_PER_SECOND {
        true => deciding,
        false => left / (2 * root.moves_left()).max(1),
    }
}
