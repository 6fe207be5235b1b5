//! The exact solvers' table of proven bounds: shared without locks, and grown in place as it fills.
//!
//! A bucket is one cache line of four slots. A slot is two words:
//!
//! ```text
//! data   = | check: 24 | hint: 8 | lower: 13 | upper: 13 | work: 6 |     (0 when empty)
//! sealed = the other 64 bits of the key, XOR data
//! ```
//!
//! The whole key is kept, so one key is never taken for another. The XOR makes the halves of two
//! racing writes read as a key that nobody asks for.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::bounds::Bounds;
use crate::bits::{GOLDEN, mix};
use crate::search::memory::Reserve;
use crate::search::threads::Threads;

const BUCKET_BYTES: usize = size_of::<Bucket>();
const FIRST_BUCKETS: usize = 256;
/// One huge page. Smaller tables gain nothing from huge pages or from threads.
const LARGE_BUCKETS: usize = (2 << 20) / BUCKET_BYTES;
const GROWTH: usize = 4;

/// Past any value: a 32x32 SOS board holds 3,720 words.
const MAX_VALUE: i32 = 4095;
const CHECK_SHIFT: u32 = 40;
const WORK_MASK: u64 = 63;

/// 88 bits that name a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Key {
    mixed: u64,
    check: u32,
}

impl Key {
    pub const BITS: u32 = 88;

    /// Distinct inputs give distinct keys, if `high` is below 2^24. Its other bits are dropped.
    #[inline]
    pub fn new(low: u64, high: u32) -> Self {
        let check = high & 0xff_ffff;
        Self { mixed: mix(low ^ u64::from(check).wrapping_mul(GOLDEN)), check }
    }

    /// 64 well-mixed bits.
    #[inline]
    pub fn digest(self) -> u64 {
        self.mixed
    }
}

/// What is proven about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub bounds: Bounds,
    /// A move worth trying first, in the solver's own numbering.
    pub hint: u8,
}

impl Entry {
    #[inline]
    fn pack(self, key: Key, nodes: u64) -> u64 {
        let field = |bound: i32| (bound.clamp(-MAX_VALUE, MAX_VALUE) + MAX_VALUE) as u64;
        let work = u64::from((nodes | 1).ilog2() + 1).min(WORK_MASK);
        u64::from(key.check) << CHECK_SHIFT
            | u64::from(self.hint) << 32
            | field(self.bounds.lower) << 19
            | field(self.bounds.upper) << 6
            | work
    }

    #[inline]
    fn unpack(data: u64) -> Self {
        let field = |shift: u32| (data >> shift & 0x1fff) as i32 - MAX_VALUE;
        Self { bounds: Bounds { lower: field(19), upper: field(6) }, hint: (data >> 32) as u8 }
    }
}

#[repr(C)]
struct Slot {
    sealed: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    /// The key and the data.
    #[inline]
    fn read(&self) -> (Key, u64) {
        let (sealed, data) = (self.sealed.load(Relaxed), self.data.load(Relaxed));
        (Key { mixed: sealed ^ data, check: (data >> CHECK_SHIFT) as u32 }, data)
    }

    #[inline]
    fn write(&self, key: Key, data: u64) {
        self.sealed.store(key.mixed ^ data, Relaxed);
        self.data.store(data, Relaxed);
    }

    fn clear(&self) {
        self.write(Key::default(), 0);
    }
}

type Bucket = [Slot; 4];

/// All of its memory is reserved at once, but only the part in use is ever touched.
#[derive(Debug)]
pub struct Table {
    memory: Reserve,
    /// The buckets in use.
    active: usize,
}

impl Table {
    /// A table that may grow to `bytes`, but has at least one bucket.
    pub fn new(bytes: usize) -> std::io::Result<Self> {
        let memory = Reserve::new(bytes.max(BUCKET_BYTES))?;
        let mut table = Self { memory, active: 0 };
        table.reset();
        Ok(table)
    }

    pub fn most_bytes(&self) -> usize {
        self.memory.most_bytes()
    }

    /// Forgets everything, at the cost of the smallest size only.
    pub fn reset(&mut self) {
        self.active = 0;
        self.activate(FIRST_BUCKETS.min(self.buckets().len()), &Threads::new(1));
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Entry> {
        // Which slot matches cannot be predicted, so none of them gets a branch.
        let mut found = 0;
        for (stored, data) in self.bucket(key).iter().map(Slot::read) {
            found = std::hint::select_unpredictable(stored.mixed == key.mixed, data, found);
        }
        (found != 0 && (found >> CHECK_SHIFT) as u32 == key.check).then(|| Entry::unpack(found))
    }

    /// Stores an entry that took `nodes` to prove, in place of the key's last one or else of the cheapest.
    #[inline]
    pub fn put(&self, key: Key, entry: Entry, nodes: u64) {
        self.put_packed(key, entry.pack(key, nodes));
    }

    /// Starts loading a key's bucket into the cache.
    #[inline]
    pub fn prefetch(&self, key: Key) {
        let _bucket = self.bucket(key);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing the program can see.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(_bucket.as_ptr().cast());
        }
    }

    /// Whether a sample of the table is half full, and there is room to grow.
    pub fn is_crowded(&self) -> bool {
        let slots = self.buckets()[..self.active.min(32)].as_flattened();
        self.active < self.most_bytes() / BUCKET_BYTES
            && 2 * slots.iter().filter(|slot| slot.data.load(Relaxed) != 0).count() > slots.len()
    }

    /// Enlarges the table and moves its entries to their new buckets.
    pub fn grow(&mut self, threads: &Threads) {
        let before = self.active;
        self.memory.make_room(before * GROWTH * BUCKET_BYTES);
        let after = (before * GROWTH).min(self.buckets().len());
        self.activate(after, threads);
        // An entry only ever moves up. Going down from the top, in stretches whose entries all land
        // above the stretch, none lands in a bucket that has yet to be emptied.
        let mut end = before;
        while end > 0 {
            let start = (end as u128 * before as u128).div_ceil(after as u128) as usize;
            let start = start.min(end - 1);
            self.for_each_bucket(start..end, threads, &|bucket| {
                let entries = bucket.each_ref().map(Slot::read);
                bucket.iter().for_each(Slot::clear);
                for (key, data) in entries.into_iter().filter(|&(_, data)| data != 0) {
                    self.put_packed(key, data);
                }
            });
            end = start;
        }
    }

    fn activate(&mut self, buckets: usize, threads: &Threads) {
        #[cfg(target_os = "linux")]
        if buckets >= LARGE_BUCKETS {
            // Huge pages spare most address translations. Without them the table only runs slower.
            let _ = self.memory.mapping().advise(memmap2::Advice::HugePage);
        }
        // Fresh memory is cleared too: a page that is read before it is written faults twice, and the
        // second fault stalls every thread.
        self.for_each_bucket(self.active..buckets, threads, &|bucket| bucket.iter().for_each(Slot::clear));
        self.active = buckets;
    }

    fn for_each_bucket(&self, range: Range<usize>, threads: &Threads, action: &(impl Fn(&Bucket) + Sync)) {
        let buckets = self.buckets().get(range).unwrap_or_default();
        if buckets.len() <= LARGE_BUCKETS {
            return buckets.iter().for_each(action);
        }
        let next = AtomicUsize::new(0);
        threads.run(&|| {
            while let Some(chunk) = buckets.chunks(LARGE_BUCKETS).nth(next.fetch_add(1, Relaxed)) {
                chunk.iter().for_each(action);
            }
        });
    }

    #[inline]
    fn put_packed(&self, key: Key, data: u64) {
        let bucket = self.bucket(key);
        let (mut cheapest, mut least_work) = (&bucket[0], u64::MAX);
        for slot in bucket {
            let (stored, old) = slot.read();
            let work = old & WORK_MASK;
            if stored == key {
                return slot.write(key, data & !WORK_MASK | work.max(data & WORK_MASK));
            }
            if work < least_work {
                (cheapest, least_work) = (slot, work);
            }
        }
        cheapest.write(key, data);
    }

    #[inline]
    fn bucket(&self, key: Key) -> &Bucket {
        &self.buckets()[((u128::from(key.mixed) * self.active as u128) >> 64) as usize]
    }

    #[inline]
    fn buckets(&self) -> &[Bucket] {
        // SAFETY: the mapping is page-aligned, zeroed, as long as stated and owned by `self`, and it is
        // only ever used through these atomics. A `Vec` would have to touch all of it to start with.
        unsafe {
            std::slice::from_raw_parts(
                self.memory.mapping().as_mut_ptr().cast(),
                self.memory.mapping().len() / BUCKET_BYTES,
            )
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry_for(number: u64) -> Entry {
        let lower = (number % 7000) as i32 - 3720;
        Entry { bounds: Bounds { lower, upper: lower + 400 }, hint: number as u8 }
    }

    #[test]
    fn growing_keeps_entries_and_resetting_forgets_them() {
        let (mut table, threads) = (Table::new(9_000_000).unwrap(), Threads::new(3));
        let key = |number: u64| Key::new(number / 3, (number % 3) as u32);
        for number in 0..60_000 {
            if table.is_crowded() {
                table.grow(&threads);
            }
            table.put(key(number), entry_for(number), number);
        }
        let found = |table: &Table| -> Vec<_> {
            (0..70_000).filter_map(|number| Some((number, table.get(key(number))?))).collect()
        };
        let before = found(&table);
        assert!(before.len() > 50_000);
        assert!(before.iter().all(|&(number, entry)| number < 60_000 && entry == entry_for(number)));
        (0..3).for_each(|_| table.grow(&threads));
        // Two old buckets can share a new one, which may then overflow.
        let after = found(&table);
        assert!(after.len() + 20 > before.len());
        assert!(after.iter().all(|&(number, entry)| entry == entry_for(number)));
        table.reset();
        (0..6).for_each(|_| table.grow(&threads));
        assert_eq!(found(&table), []);
    }

    #[test]
    fn racing_writes_never_mix_two_entries() {
        let (table, seeds) = (Table::new(0).unwrap(), AtomicU64::new(0));
        Threads::new(4).run(&|| {
            let mut rng = fastrand::Rng::with_seed(seeds.fetch_add(1, Relaxed));
            for _ in 0..300_000 {
                let number = rng.u64(..12) * 577;
                match table.get(Key::new(number, 0)) {
                    Some(entry) => assert_eq!(entry, entry_for(number)),
                    None => table.put(Key::new(number, 0), entry_for(number), 1),
                }
            }
        });
    }
}
