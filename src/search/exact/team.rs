//! What the workers of one probe share, besides the table.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

const MARKS: usize = 4096;
/// The bits of a mark that count its workers. The others are those of the move's digest.
const WORKERS: u64 = MARKS as u64 - 1;

#[derive(Debug)]
pub struct Team {
    /// The moves being searched. A clash or a lost update only costs time.
    marks: Vec<AtomicU64>,
    pub workers: usize,
    pub dismissed: AtomicBool,
    /// Whether the workers take turns after every node.
    pub in_lockstep: bool,
}

impl Team {
    pub fn new(workers: usize, in_lockstep: bool) -> Self {
        let marks = (0..MARKS).map(|_| AtomicU64::new(0)).collect();
        Self { marks, workers, dismissed: AtomicBool::new(false), in_lockstep }
    }

    /// The workers that have entered the move with this digest since one last left it.
    #[inline]
    pub fn workers_in(&self, digest: u64) -> u32 {
        let mark = self.mark(digest).load(Relaxed);
        if (mark ^ digest) & !WORKERS == 0 { (mark & WORKERS) as u32 } else { 0 }
    }

    #[inline]
    pub fn enter(&self, digest: u64) {
        let workers = WORKERS.min(u64::from(self.workers_in(digest)) + 1);
        self.mark(digest).store(digest & !WORKERS | workers, Relaxed);
    }

    /// When one worker is done with a move, the others soon are too.
    #[inline]
    pub fn leave(&self, digest: u64) {
        self.mark(digest).store(0, Relaxed);
    }

    #[inline]
    fn mark(&self, digest: u64) -> &AtomicU64 {
        &self.marks[digest as usize % MARKS]
    }
}
