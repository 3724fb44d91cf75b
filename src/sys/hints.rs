//! What the hot paths tell the compiler and the processor. None of it changes a result.

/// Marks a branch as seldom taken. Below `catch_unwind`, a call to a cold function no longer says so.
#[cold]
#[inline]
pub fn rarely() {}

#[inline(always)]
pub fn usually(holds: bool) -> bool {
    if !holds {
        rarely();
    }
    holds
}

#[inline(always)]
pub fn prefetch(_address: usize) {
    // SAFETY: a prefetch reads nothing that a program can see, and never faults.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch(_address as *const i8, std::arch::x86_64::_MM_HINT_T0)
    }
}
