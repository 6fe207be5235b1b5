//! The workers of an exact search, and how they divide its moves.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use arrayvec::ArrayVec;

use super::key::Key;
use super::table::{Buckets, Table};
use crate::bits::mix;
use crate::search::runtime::budget::{Meter, Spent};

/// A worker chooses among this many of the moves that it has yet to probe. Later moves are
/// better left until the earlier ones have filled the table.
const MOST_CANDIDATES: usize = 4;
/// A team this large runs out of moves to divide unless it divides those of small nodes too.
const MANY_WORKERS: usize = 8;
const LEASES_PER_SIZE_CHECK: u32 = 4;
const LEASES_PER_REPORT: u32 = 64;
/// A worker on its own keeps only this much of its path, for the watcher. Deeper steps would slow the
/// search, and hardly move a forecast.
const WATCHED_STEPS: usize = 7;

/// Why a probe ended without a result. Nothing may be stored on the way out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The budget ran out.
    Spent,
    /// The table must grow, which needs every thread out of it.
    Crowded,
    /// Another thread has ended the probe.
    Dismissed,
    /// Another thread decided the fork at this level of the path.
    Overtaken(u16),
}

/// A node whose moves are about to be probed.
#[derive(Clone, Copy, Debug)]
pub struct Fork {
    /// The node's key in the table.
    pub key: Key,
    /// On the same scale as the bounds stored under `key`.
    pub target: i32,
    /// Whether enough work lies below for threads to divide.
    pub large: bool,
    /// How many moves all threads search together first, because one of them may well end the node.
    pub joint_moves: u8,
    /// All of its moves, with those that the table has already refuted.
    pub moves: u16,
}

/// A large fork that a worker is inside.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub fork: Fork,
    /// With the one that is being probed.
    pub moves_left: usize,
}

/// Is shown a worker's path now and then, and when the budget ends.
pub trait Watcher: Sync {
    fn see(&self, path: &[Step]);
}

pub struct Worker<'a> {
    table: &'a Table,
    meter: Meter<'a>,
    team: Option<&'a Team>,
    /// The large forks from the root to here.
    path: Vec<Step>,
    watcher: Option<&'a dyn Watcher>,
    leases: u32,
    /// Lets the other worker on this thread go on.
    partner: Option<&'a mut dyn FnMut()>,
}

impl<'a> Worker<'a> {
    pub fn new(table: &'a Table, meter: Meter<'a>, team: Option<&'a Team>) -> Self {
        Self { table, meter, team, path: Vec::new(), watcher: None, leases: 0, partner: None }
    }

    /// Runs `work` alone and without limits, on an empty table of `bytes`. Returns its nodes too.
    #[cfg(any(test, feature = "tuning"))]
    pub fn afresh<T>(bytes: usize, work: impl FnOnce(&mut Worker<'_>) -> Result<T, Stop>) -> (T, u64) {
        let (count, limits) = (crate::search::runtime::budget::NodeCount::default(), crate::Limits::none());
        let table = Table::grown(bytes).expect("a small table");
        let mut worker = Worker::new(&table, count.budget(&limits).meter(), None);
        (work(&mut worker).expect("nothing stops it"), worker.nodes())
    }

    pub fn watched(self, watcher: Option<&'a dyn Watcher>) -> Self {
        Self { watcher, ..self }
    }

    pub fn with_partner(self, partner: &'a mut dyn FnMut()) -> Self {
        Self { partner: Some(partner), ..self }
    }

    /// To be called between prefetching buckets and reading them.
    #[inline(always)]
    pub fn give_way(&mut self) {
        if !self.is_in_lockstep() {
            self.end_turn();
        }
    }

    #[inline(always)]
    fn end_turn(&mut self) {
        if let Some(partner) = &mut self.partner {
            partner();
        }
    }

    #[inline(always)]
    fn is_in_lockstep(&self) -> bool {
        cfg!(feature = "tuning") && self.team.is_some_and(|team| team.in_lockstep)
    }

    #[inline(always)]
    pub fn is_one_of_many(&self) -> bool {
        self.team.is_some_and(|team| team.workers >= MANY_WORKERS)
    }

    #[inline]
    pub fn table(&self) -> Buckets<'a> {
        self.table.buckets()
    }

    /// This thread's nodes so far. The difference across a subtree is its work, for the table.
    #[inline]
    pub fn nodes(&self) -> u64 {
        self.meter.nodes()
    }

    /// Pays for one node, before the search makes it.
    #[inline(always)]
    pub fn visit(&mut self) -> Result<(), Stop> {
        if self.is_in_lockstep() {
            self.end_turn();
        }
        if self.meter.needs_lease() {
            self.renew_lease()?;
        }
        self.meter.visit().map_err(|Spent| Stop::Spent)
    }

    /// Probes `moves` until one reaches the target. Returns its result and the move, or else the
    /// highest result (`i32::MIN` without moves). No move comes with a result from another thread.
    ///
    /// `name` tells the moves of one node apart, in the same way on every thread.
    #[inline(always)]
    pub fn first_reaching<M: Copy>(
        &mut self,
        fork: Fork,
        moves: &[M],
        name: impl Fn(M) -> u32,
        mut probe: impl FnMut(&mut Self, M) -> Result<i32, Stop>,
    ) -> Result<(i32, Option<M>), Stop> {
        if fork.large && (self.team.is_some() || self.watcher.is_some() && self.path.len() < WATCHED_STEPS) {
            return self.first_reaching_on_path(fork, moves, &name, &mut probe);
        }
        let mut highest = i32::MIN;
        for &mv in moves {
            let result = probe(self, mv)?;
            if result >= fork.target {
                return Ok((result, Some(mv)));
            }
            highest = highest.max(result);
        }
        Ok((highest, None))
    }

    #[inline(never)]
    fn first_reaching_on_path<M: Copy>(
        &mut self,
        fork: Fork,
        moves: &[M],
        name: &impl Fn(M) -> u32,
        probe: &mut impl FnMut(&mut Self, M) -> Result<i32, Stop>,
    ) -> Result<(i32, Option<M>), Stop> {
        let (team, level, mut highest) = (self.team, self.path.len(), i32::MIN);
        let node = fork.key.digest() ^ u64::from(fork.target as u32);
        let digest_of = |index: usize| mix(node ^ u64::from(name(moves[index])) << 32);
        let (mut candidates, mut later) = (ArrayVec::<usize, MOST_CANDIDATES>::new(), 0..moves.len());
        loop {
            let (mut least, mut place) = ((usize::MAX, 0), 0);
            for at in 0..MOST_CANDIDATES {
                if at == candidates.len() {
                    let Some(index) = later.next() else { break };
                    candidates.push(index);
                }
                let index = candidates[at];
                let workers = team.map_or(0, |team| team.workers_in(digest_of(index)));
                let cost = (index.min(fork.joint_moves.into()), workers);
                if cost < least {
                    (least, place) = (cost, at);
                }
                if workers == 0 {
                    break;
                }
            }
            let Some(index) = candidates.pop_at(place) else { return Ok((highest, None)) };
            if let Some(result) = self.decided(&fork) {
                return Ok((result, None));
            }
            let digest = digest_of(index);
            team.inspect(|team| team.enter(digest));
            self.path.push(Step { fork, moves_left: 1 + candidates.len() + later.len() });
            let outcome = probe(self, moves[index]);
            self.path.truncate(level);
            team.inspect(|team| team.leave(digest));
            match outcome {
                Ok(result) if result >= fork.target => return Ok((result, Some(moves[index]))),
                Ok(result) => highest = highest.max(result),
                Err(Stop::Overtaken(at)) if usize::from(at) == level => match self.decided(&fork) {
                    Some(result) => return Ok((result, None)),
                    // The entry was replaced on the way back, so the move must be probed after all.
                    None => candidates.insert(place, index),
                },
                Err(stop) => return Err(stop),
            }
        }
    }

    /// By another worker.
    fn decided(&self, fork: &Fork) -> Option<i32> {
        self.team?;
        self.table().get(fork.key).answer(fork.target)
    }

    /// Draws more nodes, if this work is still wanted.
    #[cold]
    fn renew_lease(&mut self) -> Result<(), Stop> {
        self.leases += 1;
        if self.leases.is_multiple_of(LEASES_PER_SIZE_CHECK) && self.table.should_grow(self.meter.budget()) {
            return Err(Stop::Crowded);
        }
        if self.team.is_some_and(|team| team.dismissed.load(Relaxed)) {
            return Err(Stop::Dismissed);
        }
        if let Some(level) = self.path.iter().position(|step| self.decided(&step.fork).is_some()) {
            return Err(Stop::Overtaken(level as u16));
        }
        let lease = self.meter.draw_lease();
        if let Some(watcher) = self.watcher
            && (lease.is_err() || self.leases.is_multiple_of(LEASES_PER_REPORT))
        {
            watcher.see(&self.path[..self.path.len().min(WATCHED_STEPS)]);
        }
        lease.map_err(|Spent| Stop::Spent)
    }
}

const MARKS: usize = 4096;
/// The bits of a mark that count its workers. The others are those of the move's digest.
const WORKERS: u64 = MARKS as u64 - 1;

/// What the workers of one probe share, besides the table.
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
