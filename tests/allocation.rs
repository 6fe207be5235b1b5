//! No search allocates for each node.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use napkin::{Game, Limits, Roll, Search, Solver, Strategy, dots, sos};

const NODES: u64 = 200_000;

static ALLOCATIONS: AtomicU64 = AtomicU64::new(0);

struct Counting;

// SAFETY: both methods hand their arguments straight to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        // SAFETY: the caller's promises are passed on unchanged.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on unchanged.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn assert_few_allocations(what: &str, limit: u64, search: impl FnOnce(Limits) -> u64) {
    let before = ALLOCATIONS.load(Relaxed);
    let nodes = search(Limits::none().nodes(limit));
    let allocations = ALLOCATIONS.load(Relaxed) - before;
    assert!(
        nodes > limit / 2 && allocations < nodes / 100,
        "{what}: {allocations} allocations in {nodes} nodes"
    );
}

fn check_every_search(position: impl Game, player_nodes: u64) {
    for strategy in
        [Strategy::Minimax, Strategy::AlphaBeta, Strategy::Deepening, Strategy::Fastest, Strategy::Strongest]
    {
        let limit = if strategy == Strategy::Strongest { player_nodes } else { NODES };
        assert_few_allocations(&format!("{strategy:?} on {position:?}"), limit, |limits| {
            position.search(&Search::new(strategy).limits(limits)).unwrap().nodes
        });
    }
    let mut solver = Solver::new(1, 16).unwrap();
    assert_few_allocations("the solver", NODES, |limits| solver.solve(&position, &limits).nodes);
}

/// One test, since the count is shared by all threads.
#[test]
fn allocations_do_not_grow_with_nodes() {
    // On a blank board the player would leave most of its budget unused.
    let grid: sos::Position = "S--S--/------/--O---/-----S/------/S--O--".parse().unwrap();
    assert_few_allocations("the die", NODES, |limits| {
        grid.search_with_die(&Search::new(Strategy::Strongest).limits(limits), Roll::Six).unwrap().nodes
    });
    check_every_search(grid, NODES / 5);
    check_every_search("6x6".parse::<dots::Position>().unwrap(), NODES);
}
