//! The side table that says which handles are alive, without reading the objects themselves.
//!
//! A handle is an OCaml immediate. Its 63 bits, from the top:
//!
//! | 44           | 7   | 1                | 11    |
//! |--------------|-----|------------------|-------|
//! | address / 16 | lap | address's bit 3  | count |
//!
//! No two live objects start in the same 16 bytes, so the table has one `u32` for each 16 of the heap:
//!
//! | 16      | 4     | 1               | 11    |
//! |---------|-------|-----------------|-------|
//! | context | class | address's bit 3 | count |
//!
//! Count and lap are the generation, which grows with each object seen at that address and wraps after 245,760.
//! Laps are in a second array, which only addresses reused 128 times or more touch. After a wrap a stale handle
//! may name a live object, but only one of its own class, at its own address.

use super::{
    context::{self, Number},
    lock,
};
use ocaml_interop::RawOCaml;
use std::sync::{
    Mutex,
    atomic::{AtomicPtr, AtomicU8, AtomicU32, Ordering::*},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    /// A pointer from a user's stub, until its first use tells its class.
    Foreign = 1,
    Context,
    Module,
    Type,
    Value,
    Metadata,
    Attribute,
    DbgRecord,
    Resource,
}

const ADDRESS_BITS: u32 = 48;
const LEAF_BITS: u32 = 22;
const SLOTS: usize = 1 << LEAF_BITS;
const LEAVES: usize = 1 << (ADDRESS_BITS - 4 - LEAF_BITS);
const COUNT: u32 = 0x7FF;
const STAMP: u32 = 0xFFF;
const FIRST_LAPPED_COUNT: u32 = 128;
const LAPS: u8 = 128;

/// Maps 64 MB of the heap. Only the pages that are written become resident.
struct Leaf {
    entries: [AtomicU32; SLOTS],
    laps: [AtomicU8; SLOTS],
}

static DIRECTORY: [AtomicPtr<Leaf>; LEAVES] = [const { AtomicPtr::new(std::ptr::null_mut()) }; LEAVES];
static INSTALLED: Mutex<Vec<&Leaf>> = Mutex::new(vec![]);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Handle(u64);

#[derive(Clone, Copy)]
struct Slot(&'static Leaf, usize);

impl Slot {
    #[inline(always)]
    fn find(granule: usize) -> Option<Self> {
        // SAFETY: a leaf is never unmapped.
        let leaf = unsafe { DIRECTORY[(granule >> LEAF_BITS) % LEAVES].load(Acquire).as_ref() }?;
        Some(Self(leaf, granule % SLOTS))
    }

    #[cold]
    fn install(granule: usize) -> Self {
        let mut installed = lock(&INSTALLED);
        Self::find(granule).unwrap_or_else(|| {
            let (access, flags) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANON);
            // SAFETY: fresh pages are zero, which is a leaf with no live entry.
            let leaf = unsafe {
                let pages = libc::mmap(std::ptr::null_mut(), size_of::<Leaf>(), access, flags, -1, 0);
                assert!(pages != libc::MAP_FAILED, "no memory for the table of handles");
                // A huge page would make megabytes resident for a handful of entries.
                #[cfg(target_os = "linux")]
                libc::madvise(pages, size_of::<Leaf>(), libc::MADV_NOHUGEPAGE);
                &*pages.cast::<Leaf>()
            };
            installed.push(leaf);
            DIRECTORY[granule >> LEAF_BITS].store(std::ptr::from_ref(leaf).cast_mut(), Release);
            Self(leaf, granule % SLOTS)
        })
    }

    #[inline(always)]
    fn entry(self) -> &'static AtomicU32 {
        &self.0.entries[self.1]
    }

    #[inline(always)]
    fn lap(self, entry: u32) -> u8 {
        if entry & COUNT < FIRST_LAPPED_COUNT { 0 } else { self.0.laps[self.1].load(Relaxed) }
    }

    #[inline(always)]
    fn handle(self, address: usize, entry: u32) -> Handle {
        Handle((address as u64 >> 4) << 20 | u64::from(self.lap(entry)) << 13 | u64::from(entry & STAMP) << 1 | 1)
    }

    #[inline(always)]
    fn next_count(self, entry: u32) -> u32 {
        if entry & COUNT < COUNT {
            return (entry & COUNT) + 1;
        }
        self.0.laps[self.1].store((self.lap(entry) + 1) % LAPS, Relaxed);
        FIRST_LAPPED_COUNT
    }
}

/// An entry without its count.
#[inline(always)]
fn identity(address: usize, class: Class, context: Number) -> u32 {
    u32::from(context) << 16 | (class as u32) << 12 | (address as u32 & 8) << 8
}

#[inline(always)]
fn owner(entry: u32) -> Number {
    (entry >> 16) as Number
}

impl Handle {
    pub const NULL: Self = Self(1);

    #[inline(always)]
    pub fn from_raw(raw: RawOCaml) -> Self {
        Self(raw as u64)
    }

    #[inline(always)]
    pub fn raw(self) -> RawOCaml {
        self.0 as RawOCaml
    }

    #[inline(always)]
    pub fn address(self) -> usize {
        ((self.0 >> 20) << 4 | (self.0 >> 9) & 8) as usize
    }

    /// The object's context, if the table still has this handle in this class. That context may be disposed.
    #[inline(always)]
    pub fn owner(self, class: Class) -> Option<Number> {
        let slot = Slot::find((self.0 >> 20) as usize)?;
        let entry = slot.entry().load(Relaxed);
        let expected = (class as u32) << 12 | (self.0 >> 1) as u32 & STAMP;
        let same_lap = || entry & COUNT < FIRST_LAPPED_COUNT || slot.lap(entry) == (self.0 >> 13) as u8 % LAPS;
        (entry & 0xFFFF == expected && same_lap()).then_some(owner(entry))
    }
}

/// The handle of a live object, and whether it is new to OCaml.
#[inline(always)]
pub fn expose(address: usize, class: Class, context: Number) -> (Handle, bool) {
    assert!(address >> ADDRESS_BITS == 0, "an address is wider than a handle can hold");
    let slot = Slot::find(address >> 4).unwrap_or_else(|| Slot::install(address >> 4));
    let (old, wanted) = (slot.entry().load(Relaxed), identity(address, class, context));
    if old & !COUNT == wanted {
        return (slot.handle(address, old), false);
    }
    // A handle given out before the object's class or context was known stays good.
    let known_in_part = [Class::Foreign, class].map(|class| identity(address, class, context::NONE));
    let new = wanted | if known_in_part.contains(&(old & !COUNT)) { old & COUNT } else { slot.next_count(old) };
    slot.entry().store(new, Relaxed);
    (slot.handle(address, new), true)
}

/// The handle and context of the object at an address, if OCaml has one in this class.
#[inline]
pub fn lookup(address: usize, class: Class) -> Option<(Handle, Number)> {
    let slot = Slot::find(address >> 4)?;
    let entry = slot.entry().load(Relaxed);
    (entry & !COUNT == identity(address, class, owner(entry)) && !context::is_dead(owner(entry)))
        .then(|| (slot.handle(address, entry), owner(entry)))
}

/// The handle for a pointer of any class, as a user's stub has it.
pub fn expose_foreign(address: usize) -> Handle {
    use Class::*;
    let known = [Value, Type, Metadata, Module, Context, Attribute, DbgRecord, Resource];
    let live = known.into_iter().find_map(|class| lookup(address, class));
    live.map_or_else(|| expose(address, Foreign, context::NONE).0, |(handle, _)| handle)
}

/// Kills the handle of an object that is about to be freed.
#[inline]
pub fn retire(address: usize) {
    if let Some(entry) = Slot::find(address >> 4).map(Slot::entry) {
        let old = entry.load(Relaxed);
        if old & !COUNT != 0 {
            entry.store(old & COUNT, Relaxed);
        }
    }
}

/// Kills a handle whose object was freed earlier, unless its address already serves another.
pub fn retire_late(handle: Handle, class: Class, context: Number) {
    if let Some(slot) = Slot::find(handle.address() >> 4) {
        let count = (handle.0 >> 1) as u32 & COUNT;
        let _ =
            slot.entry().compare_exchange(identity(handle.address(), class, context) | count, count, Relaxed, Relaxed);
    }
}

/// Clears the entries of these contexts, so that their numbers can be given out again.
pub fn sweep(is_swept: impl Fn(Number) -> bool) {
    for entry in lock(&INSTALLED).iter().flat_map(|leaf| &leaf.entries) {
        let old = entry.load(Relaxed);
        if is_swept(owner(old)) {
            // Another domain may have put a new object here meanwhile.
            let _ = entry.compare_exchange(old, old & COUNT, Relaxed, Relaxed);
        }
    }
}
