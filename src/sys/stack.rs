//! A larger stack, for LLVM's walks that recurse once for each level of nested types, constants or metadata.

use std::{
    cell::Cell,
    ffi::c_void,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
};

/// Only the pages that are reached become resident.
const SIZE: usize = 256 << 20;
/// At the low end, and a whole number of pages on any system.
const GUARD: usize = 64 << 10;

struct Stack(*mut c_void);

thread_local! {
    /// `None` while it is in use, and if the process is short of address space.
    static SPARE: Cell<Option<Stack>> = Cell::new(Stack::map());
}

impl Stack {
    fn map() -> Option<Self> {
        let (access, flags) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANON);
        // SAFETY: it maps fresh pages, and protects only those.
        unsafe {
            let base = libc::mmap(std::ptr::null_mut(), SIZE, access, flags | libc::MAP_NORESERVE, -1, 0);
            (base != libc::MAP_FAILED).then(|| {
                libc::mprotect(base, GUARD, libc::PROT_NONE);
                Self(base)
            })
        }
    }
}

impl Drop for Stack {
    fn drop(&mut self) {
        // SAFETY: `map` mapped it, and nothing runs on it now.
        unsafe { libc::munmap(self.0, SIZE) };
    }
}

/// Runs `body` on this thread's large stack. It must not run OCaml code, which expects the stack that it started on.
#[inline(never)]
pub fn on_large_stack<T>(body: impl FnOnce() -> T) -> T {
    let Some(stack) = SPARE.try_with(Cell::take).ok().flatten() else { return body() };
    // SAFETY: the stack is aligned and is this call's alone, and nothing unwinds out of it.
    let result = unsafe { psm::on_stack(stack.0.cast(), SIZE, || catch_unwind(AssertUnwindSafe(body))) };
    SPARE.set(Some(stack));
    result.unwrap_or_else(|panic| resume_unwind(panic))
}
