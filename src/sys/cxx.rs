//! The offsets and numbers of LLVM's C++, as `probe.cpp` prints them from the installed headers. A check reads these
//! fields in place, where the C API would cost a call into a shared library for each.
#![allow(dead_code, non_upper_case_globals, reason = "whole tables, under LLVM's names")]

include!(concat!(env!("OUT_DIR"), "/cxx.rs"));

/// Some bits of the `u32` at an offset.
#[derive(Clone, Copy)]
pub struct BitField {
    offset: usize,
    mask: u32,
}

impl BitField {
    pub const fn largest(self) -> u32 {
        self.mask >> self.mask.trailing_zeros()
    }

    /// # Safety
    /// `object` is alive, and of the class that has this field.
    #[inline(always)]
    pub unsafe fn read<Class>(self, object: *const Class) -> u32 {
        // SAFETY: the caller's promise.
        (unsafe { read::<u32, _>(object, self.offset) } & self.mask) >> self.mask.trailing_zeros()
    }
}

/// # Safety
/// `object` is alive, and its class has a field of type `T` at `offset`.
#[inline(always)]
pub unsafe fn read<T: Copy, Class>(object: *const Class, offset: usize) -> T {
    // SAFETY: the caller's promise.
    unsafe { *object.byte_add(offset).cast() }
}
