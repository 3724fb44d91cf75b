//! The memory of the table of handles: a directory of leaves, with a slot for each 16 bytes of the heap.

use crate::{
    ocaml::{Error, call::abandon},
    sys::{
        hints::{rarely, usually},
        lock,
    },
};
use std::sync::{
    Mutex,
    atomic::{AtomicBool, AtomicPtr, AtomicU8, AtomicU32, Ordering::*},
};

const ADDRESS_BITS: u32 = 48;
const SLOT_BITS: u32 = 4;
const LEAF_BITS: u32 = 22;
const SLOTS: usize = 1 << (LEAF_BITS - SLOT_BITS);
/// Two leaves share a bucket only if their regions are a multiple of 256 GB apart.
const BUCKETS: usize = 1 << 16;
/// How many entries become resident together.
const RUN: usize = 1 << 15;

/// Maps a region of 4 MB: a small one, since an allocator gives each thread a heap of its own, far from the others.
/// Only the runs that are written become resident.
#[repr(C)]
struct Leaf {
    entries: [AtomicU32; SLOTS],
    laps: [AtomicU8; SLOTS],
    is_prepared: [AtomicBool; SLOTS / RUN],
    region: usize,
    /// The leaf that was first in this bucket before.
    next: *const Leaf,
}

// SAFETY: `next` is written before the leaf is shared, and never again.
unsafe impl Sync for Leaf {}

static DIRECTORY: [AtomicPtr<Leaf>; BUCKETS] = [const { AtomicPtr::new(std::ptr::null_mut()) }; BUCKETS];
static INSTALLED: Mutex<Vec<&Leaf>> = Mutex::new(vec![]);

#[derive(Clone, Copy)]
pub struct Slot(&'static Leaf, usize);

impl Slot {
    #[inline(always)]
    pub fn find(address: usize) -> Option<Self> {
        let region = address >> LEAF_BITS;
        let mut next = DIRECTORY[region % BUCKETS].load(Acquire).cast_const();
        // SAFETY: a leaf is never unmapped.
        while let Some(leaf) = unsafe { next.as_ref() } {
            if usually(leaf.region == region) {
                return Some(Self(leaf, (address >> SLOT_BITS) % SLOTS));
            }
            next = leaf.next;
        }
        rarely();
        None
    }

    /// The slot for an address, ready to be written.
    pub fn prepared(address: usize) -> Self {
        assert!(address >> ADDRESS_BITS == 0, "an address is wider than a handle can hold");
        let slot = Self::find(address).unwrap_or_else(|| install(address));
        if !slot.is_prepared() {
            slot.prepare();
        }
        slot
    }

    #[inline(always)]
    pub fn is_prepared(self) -> bool {
        self.0.is_prepared[self.1 / RUN].load(Relaxed)
    }

    /// A fresh page that is read and then written faults twice. Asking for a run of them at once is far cheaper.
    fn prepare(self) {
        self.0.is_prepared[self.1 / RUN].store(true, Relaxed);
        #[cfg(target_os = "linux")]
        {
            let run = &self.0.entries[self.1 / RUN * RUN..][..RUN];
            // SAFETY: this changes no contents, and a kernel that refuses it faults the pages in as usual.
            unsafe { libc::madvise(run.as_ptr().cast_mut().cast(), size_of_val(run), libc::MADV_POPULATE_WRITE) };
        }
    }

    #[inline(always)]
    pub fn entry(self) -> &'static AtomicU32 {
        &self.0.entries[self.1]
    }

    #[inline(always)]
    pub fn lap_cell(self) -> &'static AtomicU8 {
        &self.0.laps[self.1]
    }
}

#[cold]
fn install(address: usize) -> Slot {
    let mut installed = lock(&INSTALLED);
    Slot::find(address).unwrap_or_else(|| {
        let (access, flags) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANON);
        let region = address >> LEAF_BITS;
        let bucket = &DIRECTORY[region % BUCKETS];
        // SAFETY: fresh pages are zero, which is a leaf with no live entry.
        let leaf = unsafe {
            let pages = libc::mmap(std::ptr::null_mut(), size_of::<Leaf>(), access, flags, -1, 0);
            if pages == libc::MAP_FAILED {
                abandon(Error::out_of_memory);
            }
            // A huge page would make megabytes resident for a handful of entries.
            #[cfg(target_os = "linux")]
            libc::madvise(pages, size_of::<Leaf>(), libc::MADV_NOHUGEPAGE);
            let leaf = &mut *pages.cast::<Leaf>();
            (leaf.region, leaf.next) = (region, bucket.load(Relaxed));
            &*leaf
        };
        installed.push(leaf);
        bucket.store(std::ptr::from_ref(leaf).cast_mut(), Release);
        Slot(leaf, (address >> SLOT_BITS) % SLOTS)
    })
}

/// Every entry that may have been written.
pub fn prepared_entries() -> impl Iterator<Item = &'static AtomicU32> {
    let leaves = lock(&INSTALLED).clone();
    let runs = leaves.into_iter().flat_map(|leaf| leaf.entries.chunks(RUN).zip(&leaf.is_prepared));
    runs.filter(|(_, is_prepared)| is_prepared.load(Relaxed)).flat_map(|(run, _)| run)
}
