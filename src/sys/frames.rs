//! The chain of frame pointers. OCaml 5, if built with them, follows it through C frames whenever it grows a stack,
//! and LLVM's own code does not keep it.

use std::{
    arch::asm,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
};

/// A link of the chain.
#[derive(Clone, Copy)]
pub struct Frame(usize);

impl Frame {
    /// The end of the chain.
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn current() -> Self {
        let frame;
        // SAFETY: it reads a register.
        unsafe {
            #[cfg(target_arch = "x86_64")]
            asm!("mov {}, rbp", out(reg) frame, options(nomem, nostack, preserves_flags));
            #[cfg(target_arch = "aarch64")]
            asm!("mov {}, x29", out(reg) frame, options(nomem, nostack, preserves_flags));
        }
        Self(frame)
    }

    /// Runs `body` as if this frame had called it, so that the chain leaves out the frames between.
    pub fn calling<T>(self, body: impl FnOnce() -> T) -> T {
        extern "C" fn run(step: &mut &mut dyn FnMut()) {
            step()
        }
        let (mut body, mut result) = (Some(body), None);
        let mut step: &mut dyn FnMut() = &mut || result = body.take().map(|body| catch_unwind(AssertUnwindSafe(body)));
        // SAFETY: an ordinary call that never unwinds, around which a preserved register holds the frame pointer. A
        // backtrace is told to end here.
        unsafe {
            #[cfg(target_arch = "x86_64")]
            asm!(
                ".cfi_remember_state", ".cfi_undefined rip",
                "mov r12, rbp", "mov rbp, rsi", "call rdx", "mov rbp, r12",
                ".cfi_restore_state",
                in("rdi") &raw mut step, in("rsi") self.0, in("rdx") run, out("r12") _, clobber_abi("C"),
            );
            #[cfg(target_arch = "aarch64")]
            asm!(
                ".cfi_remember_state", ".cfi_undefined x30",
                "mov x20, x29", "mov x29, x1", "blr x2", "mov x29, x20",
                ".cfi_restore_state",
                in("x0") &raw mut step, in("x1") self.0, in("x2") run, out("x20") _, clobber_abi("C"),
            );
        }
        result.expect("the step ran").unwrap_or_else(|panic| resume_unwind(panic))
    }
}
