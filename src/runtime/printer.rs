//! Prints values as LLVM does, but numbers a function once for all its instructions, until the IR changes.

use crate::prelude::*;
use std::{
    ffi::{c_char, c_void},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

unsafe extern "C" {
    fn llvmrs_ext_numbering_new(function: LLVMValueRef) -> *mut c_void;
    fn llvmrs_ext_numbering_free(numbering: *mut c_void);
    fn llvmrs_ext_print_value(value: LLVMValueRef) -> *mut c_char;
    fn llvmrs_ext_print_operand(value: LLVMValueRef, with_type: bool) -> *mut c_char;
    fn llvmrs_ext_print_numbered(instruction: LLVMValueRef, numbering: *mut c_void) -> *mut c_char;
    fn llvmrs_ext_print_numbered_name(
        local: LLVMValueRef,
        function: LLVMValueRef,
        numbering: *mut c_void,
    ) -> *mut c_char;
}

/// Odd while some numbering may be kept. An edit makes it even again, so with no printing going on an edit
/// only reads it, and domains do not contend for it.
static EPOCH: AtomicU64 = AtomicU64::new(0);

#[inline(always)]
pub fn note_edit() {
    let epoch = EPOCH.load(Relaxed);
    if epoch % 2 == 1 {
        // Losing the race means that another thread has ended this epoch.
        let _ = EPOCH.compare_exchange(epoch, epoch + 1, Relaxed, Relaxed);
    }
}

/// The numbers of one function's values and metadata, as of an epoch.
#[derive(Default)]
pub struct Numbering(Option<(Function, u64, *mut c_void)>);

// SAFETY: only the thread that has the context touches it.
unsafe impl Send for Numbering {}

impl Drop for Numbering {
    fn drop(&mut self) {
        if let Some((_, _, raw)) = self.0 {
            query!(llvmrs_ext_numbering_free(raw))
        }
    }
}

impl Numbering {
    fn of(&mut self, function: Function) -> *mut c_void {
        let epoch = EPOCH.fetch_or(1, Relaxed) | 1;
        match self.0 {
            Some((numbered, then, raw)) if numbered == function && then == epoch => raw,
            _ => {
                let raw = query!(llvmrs_ext_numbering_new(function));
                *self = Self(Some((function, epoch, raw)));
                raw
            }
        }
    }
}

/// Keeps no numbering, so it is safe wherever the context's state is in use.
pub fn print_afresh(value: Value) -> Bytes {
    with_room(|| query!(llvmrs_ext_print_value(value)))
}

pub fn print(value: Value) -> Bytes {
    match Instruction::cast(value).and_then(|instruction| instruction.function()) {
        Some(function) => {
            let numbering = value.context().state(|state| state.numbering.of(function));
            with_room(|| query!(llvmrs_ext_print_numbered(value, numbering)))
        }
        None => print_afresh(value),
    }
}

pub fn print_operand(value: Value, with_type: bool) -> Bytes {
    with_room(|| query!(llvmrs_ext_print_operand(value, with_type)))
}

/// As an operand, without its type: `%x`, `%3` or `@f`.
pub fn print_reference(value: Value) -> Bytes {
    let Some(function) = value.enclosing_function() else { return print_operand(value, false) };
    let numbering = value.context().state(|state| state.numbering.of(function));
    with_room(|| query!(llvmrs_ext_print_numbered_name(value, function, numbering)))
}
