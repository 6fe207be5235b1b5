//! The exact solvers' table of proven bounds, which grows in place as it fills.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::bounds::Bounds;
use super::bucket::{Bucket, SLOTS, TableEntry};
use super::key::Key;
use crate::search::runtime::budget::Budget;
use crate::search::runtime::memory::Reserve;
use crate::search::runtime::threads::Threads;

const BUCKET_BYTES: usize = size_of::<Bucket>();
/// The buckets in use are a multiple of this, so that all keys in one share their top byte.
const FIRST_BUCKETS: usize = 256;
/// One huge page. Smaller tables gain nothing from huge pages or from threads.
const LARGE_BUCKETS: usize = (2 << 20) / BUCKET_BYTES;
/// A table grows fourfold up to this size. From there it doubles, since fresh memory takes long to clear.
const DOUBLING_BYTES: usize = 16 << 20;

/// The part of a table that is in use.
#[derive(Clone, Copy)]
pub struct Buckets<'a>(&'a [Bucket]);

impl<'a> Buckets<'a> {
    /// What is stored, or else about [`Bounds::UNKNOWN`].
    #[inline(always)]
    pub fn get(self, key: Key) -> Bounds {
        self.bucket(key).get(key)
    }

    /// Adds to what was `known` the `result` of a probe for `target`, which took `nodes`.
    #[inline(always)]
    pub fn learn(self, key: Key, mut known: Bounds, target: i32, result: i32, nodes: u64) {
        known.learn(target, result);
        self.put(
            key,
            TableEntry::new(known, if result >= target { known.lower } else { known.upper }, nodes),
        );
    }

    #[inline(always)]
    pub fn put(self, key: Key, entry: TableEntry) {
        self.bucket(key).put(key, entry);
    }

    /// Starts loading a key's bucket into the cache.
    #[inline(always)]
    pub fn prefetch(self, key: Key) {
        let _bucket = self.bucket(key);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing the program can see.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_bucket).cast());
        }
        #[cfg(target_arch = "aarch64")]
        // SAFETY: a prefetch changes nothing that the program can see. Its intrinsic is not yet stable.
        unsafe {
            std::arch::asm!("prfm pldl1keep, [{}]", in(reg) _bucket, options(nostack, preserves_flags, readonly));
        }
    }

    #[inline(always)]
    fn bucket(self, key: Key) -> &'a Bucket {
        // Without its lowest byte, which an entry does not keep.
        &self.0[((u128::from(key.place & !0xff) * self.0.len() as u128) >> 64) as usize]
    }
}

/// All of its memory is reserved at once, but only the part in use is ever touched.
#[derive(Debug)]
pub struct Table {
    memory: Arc<Reserve>,
    /// The buckets in use. Never more than the memory holds.
    active: usize,
}

impl Table {
    /// A table that may grow to `bytes`, but has at least 16 KB.
    pub fn new(bytes: usize) -> std::io::Result<Self> {
        let step = FIRST_BUCKETS * BUCKET_BYTES;
        let memory = Reserve::new((bytes / step).max(1) * step)?;
        let mut table = Self { memory: memory.into(), active: 0 };
        table.reset();
        Ok(table)
    }

    /// At its full size from the start, for a worker that nobody stops to grow it.
    #[cfg(any(test, feature = "tuning"))]
    pub fn grown(bytes: usize) -> std::io::Result<Self> {
        let mut table = Self::new(bytes)?;
        while table.active < table.most_buckets() {
            table.grow(&Threads::new(1));
        }
        Ok(table)
    }

    pub fn most_bytes(&self) -> usize {
        self.memory.most_bytes()
    }

    /// The same table, for another search to use at the same time. It keeps its size until that is dropped.
    pub fn share(&self) -> Self {
        Self { memory: Arc::clone(&self.memory), active: self.active }
    }

    fn own_memory(&mut self) -> &mut Reserve {
        Arc::get_mut(&mut self.memory).expect("a shared table is neither emptied nor grown")
    }

    /// Forgets everything, at the cost of the smallest size only.
    pub fn reset(&mut self) {
        self.own_memory();
        self.active = 0;
        self.activate(FIRST_BUCKETS, &Threads::new(1), &|| true);
    }

    /// Every entry, in the order of the keys' places.
    pub fn entries(&self) -> impl Iterator<Item = (Key, TableEntry)> {
        let per_top_byte = self.in_use().chunks(self.active / FIRST_BUCKETS).zip(0..=u8::MAX);
        per_top_byte.flat_map(|(buckets, top)| buckets.iter().flat_map(move |bucket| bucket.entries(top)))
    }

    /// Whether it is half full, and has room to grow.
    pub fn is_crowded(&self) -> bool {
        self.active < self.most_buckets() && Arc::strong_count(&self.memory) == 1 && self.is_half_full()
    }

    /// Whether it is crowded, and the clock allows for growth. If not, new entries replace cheap ones.
    pub fn should_grow(&self, budget: Budget<'_>) -> bool {
        self.is_crowded() && budget.has_time_to_grow(self.grown_bytes())
    }

    fn grown_bytes(&self) -> usize {
        let growth = if self.bytes_in_use() < DOUBLING_BYTES { 4 } else { 2 };
        self.bytes_in_use().saturating_mul(growth).min(self.most_bytes())
    }

    /// By a sample.
    pub fn is_half_full(&self) -> bool {
        const SAMPLE: usize = 32;
        2 * self.in_use()[..SAMPLE].iter().map(|bucket| bucket.entries(0).count()).sum::<usize>()
            > SAMPLE * SLOTS
    }

    pub fn bytes_in_use(&self) -> usize {
        self.active * BUCKET_BYTES
    }

    /// Enlarges the table and moves its entries to their new buckets.
    pub fn grow(&mut self, threads: &Threads) {
        self.grow_while(threads, &|| true);
    }

    /// Stays as it is if fresh memory comes so slowly that moving the entries could pass the deadline.
    pub fn grow_within(&mut self, threads: &Threads, budget: Budget<'_>) {
        // Moving the entries is less than half of the work.
        let rest = self.grown_bytes() / 2;
        self.grow_while(threads, &|| budget.has_time_to_grow(rest));
    }

    fn grow_while(&mut self, threads: &Threads, goes_on: &(dyn Fn() -> bool + Sync)) {
        let (before, wanted) = (self.active, self.grown_bytes());
        self.own_memory().make_room(wanted);
        // The system may have granted less.
        let after = self.grown_bytes() / BUCKET_BYTES;
        if !self.activate(after, threads, goes_on) {
            return;
        }
        // An entry only ever moves up. Going down from the top, in stretches whose entries all land
        // above the stretch, none lands in a bucket that has yet to be emptied.
        let mut end = before;
        while end > 0 {
            let start = (end as u128 * before as u128).div_ceil(after as u128) as usize;
            let start = start.min(end - 1);
            self.for_each_bucket(start..end, threads, &|| true, &|index, bucket| {
                let entries = bucket.entries((index / (before / FIRST_BUCKETS)) as u8);
                bucket.clear();
                entries.for_each(|(key, entry)| self.buckets().put(key, entry));
            });
            end = start;
        }
    }

    fn most_buckets(&self) -> usize {
        self.most_bytes() / BUCKET_BYTES
    }

    /// Puts this many buckets in use, unless it is stopped before the new ones are all cleared.
    fn activate(&mut self, buckets: usize, threads: &Threads, goes_on: &(dyn Fn() -> bool + Sync)) -> bool {
        assert!(buckets * BUCKET_BYTES <= self.memory.mapping().len());
        #[cfg(target_os = "linux")]
        if buckets >= LARGE_BUCKETS {
            // Huge pages spare most address translations. Without them the table only runs slower.
            let _ = self.memory.mapping().advise(memmap2::Advice::HugePage);
        }
        // Fresh memory is cleared too: a page that is read before it is written faults twice, and the
        // second fault stalls every thread.
        let before = std::mem::replace(&mut self.active, buckets);
        let is_done = self.for_each_bucket(before..buckets, threads, goes_on, &|_, bucket| bucket.clear());
        if !is_done {
            self.active = before;
        }
        is_done
    }

    /// Returns whether it reached them all.
    fn for_each_bucket(
        &self,
        range: Range<usize>,
        threads: &Threads,
        goes_on: &(dyn Fn() -> bool + Sync),
        action: &(impl Fn(usize, &Bucket) + Sync),
    ) -> bool {
        let next = AtomicUsize::new(range.start);
        let work = || {
            while goes_on()
                && let start = next.fetch_add(LARGE_BUCKETS, Relaxed)
                && start < range.end
            {
                (start..range.end.min(start + LARGE_BUCKETS))
                    .for_each(|index| action(index, &self.in_use()[index]));
            }
        };
        if range.len() <= LARGE_BUCKETS {
            work();
        } else {
            threads.run(&work);
        }
        next.into_inner() >= range.end
    }

    /// For looking up and storing, until the table next grows.
    #[inline(always)]
    pub fn buckets(&self) -> Buckets<'_> {
        Buckets(self.in_use())
    }

    #[inline(always)]
    fn in_use(&self) -> &[Bucket] {
        // SAFETY: the mapping is page-aligned, zeroed, at least this long and owned by `self`, and it is
        // only ever used through these atomics. A `Vec` would have to touch all of it to start with.
        unsafe { std::slice::from_raw_parts(self.memory.mapping().as_mut_ptr().cast(), self.active) }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;

    use super::*;

    fn bounds_for(number: u64) -> Bounds {
        let lower = (number % 4000) as i32 - 2000;
        Bounds { lower, upper: lower + (number % 13) as i32 }
    }

    fn entry_for(number: u64) -> TableEntry {
        TableEntry::new(bounds_for(number), bounds_for(number).lower, number)
    }

    #[test]
    fn growing_keeps_entries_and_resetting_forgets_them() {
        let (mut table, threads) = (Table::new(9_000_000).unwrap(), Threads::new(3));
        let key = |number: u64| Key::new(1 + number / 3, (number % 3) as u32);
        for number in 0..60_000 {
            if table.is_crowded() {
                table.grow(&threads);
            }
            table.buckets().put(key(number), entry_for(number));
        }
        let found = |table: &Table| -> Vec<_> {
            let stored = (0..70_000).map(|number| (number, table.buckets().get(key(number))));
            stored.filter(|&(_, bounds)| bounds != Bounds::UNKNOWN).collect()
        };
        let before = found(&table);
        assert!(before.len() > 50_000);
        assert!(before.iter().all(|&(number, bounds)| number < 60_000 && bounds == bounds_for(number)));
        (0..3).for_each(|_| table.grow(&threads));
        // Two old buckets can share a new one, which may then overflow.
        let after = found(&table);
        assert!(after.len() + 20 > before.len() && after.len() == table.entries().count());
        assert!(after.iter().all(|&(number, bounds)| bounds == bounds_for(number)));
        table.reset();
        (0..6).for_each(|_| table.grow(&threads));
        assert_eq!(found(&table), []);
    }

    #[test]
    fn growth_that_is_stopped_leaves_the_table_as_it_was() {
        let (mut table, threads) = (Table::new(16 << 20).unwrap(), Threads::new(2));
        (0..4).for_each(|_| table.grow(&threads));
        (1..5000).for_each(|number| table.buckets().put(Key::new(number, 0), entry_for(number)));
        let state = |table: &Table| (table.bytes_in_use(), Vec::from_iter(table.entries()));
        let (before, calls) = (state(&table), AtomicU64::new(0));
        table.grow_while(&threads, &|| calls.fetch_add(1, Relaxed) < 3);
        assert!(state(&table) == before);
        table.grow(&threads);
        assert_eq!((table.bytes_in_use(), table.entries().count()), (4 * before.0, before.1.len()));
    }

    #[test]
    fn a_full_table_keeps_a_dear_entry_long_but_not_for_ever() {
        let table = Table::new(0).unwrap();
        // All in the first bucket.
        let key = |number: u64| Key::of_hash(number << 8, crate::bits::mix(number) as u32);
        let put =
            |number, nodes| table.buckets().put(key(number), TableEntry::new(bounds_for(0), -2000, nodes));
        let kept = || (1..=4).filter(|&number| table.buckets().get(key(number)) == bounds_for(0)).count();
        (1..=3).for_each(|number| put(number, 1 << 10));
        put(4, 1 << 30);
        (100..200).for_each(|number| put(number, 1));
        assert_eq!(kept(), 4);
        (200..100_000).for_each(|number| put(number, 1));
        assert_eq!(kept(), 1);
    }

    #[test]
    fn every_bit_of_a_key_is_compared() {
        let mut table = Table::new(9_000_000).unwrap();
        for _ in 0..6 {
            let key = Key::new(table.bytes_in_use() as u64, 5);
            table.buckets().put(key, entry_for(7));
            let others = (8..64).map(|bit| Key { place: key.place ^ 1 << bit, ..key });
            for other in others.chain((0..32).map(|bit| Key { tag: key.tag ^ 1 << bit, ..key })) {
                assert_eq!(
                    (table.buckets().get(other), table.buckets().get(key)),
                    (Bounds::UNKNOWN, bounds_for(7))
                );
            }
            table.grow(&Threads::new(1));
        }
    }

    #[test]
    fn racing_writes_never_mix_two_entries() {
        let (table, seeds) = (Table::new(0).unwrap(), AtomicU64::new(0));
        Threads::new(4).run(&|| {
            let mut rng = fastrand::Rng::with_seed(seeds.fetch_add(1, Relaxed));
            for _ in 0..300_000 {
                // Twelve keys for the first bucket.
                let number = rng.u64(1..=12) * 577;
                let key = Key::of_hash(number << 8, number as u32);
                match table.buckets().get(key) {
                    Bounds::UNKNOWN => table.buckets().put(key, entry_for(number)),
                    bounds => assert_eq!(bounds, bounds_for(number)),
                }
                // As a save reads them. A mixed entry has one key's place and another's tag.
                for (key, entry) in
                    table.in_use()[0].entries(0).filter(|(key, _)| key.place >> 8 == u64::from(key.tag))
                {
                    assert_eq!(entry.bounds, entry_for(key.tag.into()).bounds);
                }
            }
        });
    }
}
