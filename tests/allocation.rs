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

fn assert_few_allocations(what: &str, search: impl FnOnce() -> u64) {
    let before = ALLOCATIONS.load(Relaxed);
    let nodes = search();
    let allocations = ALLOCATIONS.load(Relaxed) - before;
    assert!(
        nodes > NODES / 2 && allocations < nodes / 100,
        "{what}: {allocations} allocations in {nodes} nodes"
    );
}

fn check_every_search(position: impl Game) {
    let limits = Limits::none().nodes(NODES);
    for strategy in
        [Strategy::Minimax, Strategy::AlphaBeta, Strategy::Deepening, Strategy::Fastest, Strategy::Strongest]
    {
        let search = Search::new(strategy).limits(limits.clone());
        assert_few_allocations(&format!("{strategy:?} on {position:?}"), || {
            position.search(&search).unwrap().nodes
        });
    }
    let mut solver = Solver::new(1, 16).unwrap();
    assert_few_allocations("the solver", || solver.solve(&position, &limits).nodes);
}

/// One test, since the count is shared by all threads.
#[test]
fn allocations_do_not_grow_with_nodes() {
    let grid: sos::Position = "6x6".parse().unwrap();
    let search = Search::new(Strategy::Strongest).limits(Limits::none().nodes(NODES));
    assert_few_allocations("the die", || grid.search_with_die(&search, Roll::Six).unwrap().nodes);
    // On a blank board the player would leave most of its budget unused.
    check_every_search("S--S--/------/--O---/-----S/------/S--O--".parse::<sos::Position>().unwrap());
    check_every_search("6x6".parse::<dots::Position>().unwrap());
}
