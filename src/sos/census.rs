//! A count of the positions really made, kept apart from the meter so that tests can hold one to the other.

#[cfg(feature = "unstable")]
thread_local!(static MADE: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });

/// Called wherever a move is played. It costs nothing outside the tests and tools.
#[inline(always)]
pub fn record() {
    #[cfg(feature = "unstable")]
    MADE.set(MADE.get() + 1);
}

/// The positions that this thread has made.
#[cfg(feature = "unstable")]
pub fn positions_made() -> u64 {
    MADE.get()
}
