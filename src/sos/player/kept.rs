//! The positions that one search has made, so that its next iteration need not make them again.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::bits::Digest;
use crate::search::rules::MoveId;

/// About 10 MB on a small board, and 17 MB on the largest.
const MOST_KEPT: usize = 28_000;

type Map<T> = HashMap<(u64, MoveId), T, BuildHasherDefault<Digest>>;

/// Each is found by the key of the board before it and the move between them.
pub struct Kept<T>(Mutex<Map<T>>);

impl<T: Copy> Kept<T> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    pub fn get(&self, key: u64, mv: MoveId) -> Option<T> {
        self.lock().get(&(key, mv)).copied()
    }

    /// The first to be made are met most often, so they stay when there is no more room.
    pub fn keep(&self, key: u64, mv: MoveId, made: T) {
        let mut kept = self.lock();
        if kept.len() < MOST_KEPT && kept.try_reserve(1).is_ok() {
            kept.insert((key, mv), made);
        }
    }

    pub fn is_full(&self) -> bool {
        self.lock().len() >= MOST_KEPT
    }

    fn lock(&self) -> MutexGuard<'_, Map<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
