//! Sharing a budget of nodes between a game's prover and its selective player.

use super::budget::Budget;
use super::choice::Pick;
use super::exact::ProofStore;
use super::proof::Proof;
use super::root::{Root, SelectivePlayer};
use super::rules::POINT;
use super::threads::Threads;

/// The most memory that a player gives the exact solver's table.
pub const MAX_TABLE_BYTES: usize = super::memory::DEFAULT_BYTES;
const TABLE_BYTES_PER_NODE: f64 = 64.0;

/// The solver's effort is hard to foresee, so it is tried on positions that look this much too hard.
const OPTIMISM: f64 = 4.0;

/// A budget smaller than this cannot spare a failed try, and its optimism shrinks with it, down to none.
const AMPLE_NODES: f64 = 10_000.0;

/// Proving a trap sound may take the nodes of the solve again, and this many more.
const TRAP_NODES: u64 = 1000;

/// The solver's part of a budget that it may finish in. The rest is kept in case it does not.
const SOLVER_SHARE: f64 = 0.7;

/// The best move that a budget of nodes allows from a cold table, on a board with a move left.
pub fn strongest(root: &impl Root, budget: Budget<'_>, threads: &Threads) -> Pick {
    may_solve(root, budget, threads)
        .then(|| store_for(budget, threads, MAX_TABLE_BYTES))
        .flatten()
        .and_then(|mut store| proven_best(root, Proof::new(root, &mut store, threads, budget), budget))
        .unwrap_or_else(|| root.player().choose(root.board(), budget, threads))
}

fn proven_best<'a, R: Root>(root: &R, mut proof: Proof<'a, R>, budget: Budget<'a>) -> Option<Pick> {
    let (board, nodes_at_start) = (root.board(), budget.nodes_left());
    let value = proof.with_budget(budget.share(SOLVER_SHARE)).value(board).ok()?;
    let mv = proof.with_budget(budget).move_reaching(board, value).ok()?;
    // A draw can only be bettered by the opponent's mistake.
    let traps = if value == 0 { root.player().trap_moves(board) } else { Vec::new() };
    let spare = budget.at_most(nodes_at_start - budget.nodes_left() + TRAP_NODES);
    let is_sound = |&trap: &_| trap == mv || matches!(proof.reaches(board, trap, value, spare), Ok(true));
    Some(Pick { mv: traps.into_iter().find(is_sound).unwrap_or(mv), value: value * POINT, exact: true })
}

/// The lowest of the best moves, as minimax to the end of the game would choose it.
pub fn first_best(root: &impl Root, budget: Budget<'_>, threads: &Threads, table_bytes: usize) -> Pick {
    if let Some(mut store) = store_for(budget, threads, table_bytes) {
        let mut proof = Proof::new(root, &mut store, threads, budget);
        if let Ok(value) = proof.value(root.board())
            && let Ok(mv) = proof.lowest_move_reaching(root.board(), value)
        {
            return Pick { mv, value: value * POINT, exact: true };
        }
    }
    root.player().choose(root.board(), budget, threads)
}

/// Whether the exact solver has a fair chance of finishing within the budget.
fn may_solve(root: &impl Root, budget: Budget<'_>, threads: &Threads) -> bool {
    let nodes = budget.expected_nodes(threads.count());
    let optimism = (OPTIMISM * nodes / AMPLE_NODES).clamp(1.0, OPTIMISM);
    budget.is_unlimited() || root.solving_effort() <= optimism * nodes
}

/// A store sized to the budget.
fn store_for(budget: Budget<'_>, threads: &Threads, most_bytes: usize) -> Option<ProofStore> {
    let wanted = TABLE_BYTES_PER_NODE * budget.expected_nodes(threads.count());
    ProofStore::up_to((wanted as usize).min(most_bytes))
}
