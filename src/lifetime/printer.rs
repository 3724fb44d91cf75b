//! Prints values as LLVM does, but numbers a function once for all its instructions, until the IR changes.

use crate::{
    ir::{
        describe::{Printed, print_afresh, print_operand},
        *,
    },
    ocaml::*,
    sys::{edits::Epoch, *},
};
use std::ffi::c_void;

/// The numbers of one function's values and metadata, as of an epoch.
#[derive(Default)]
struct Numbering(Option<(Function, Epoch, *mut c_void)>);

// SAFETY: only the thread that has the context touches it.
unsafe impl Send for Numbering {}

impl Drop for Numbering {
    fn drop(&mut self) {
        if let Some((_, _, raw)) = self.0 {
            query!(ext::numbering_free(raw))
        }
    }
}

impl Numbering {
    fn of(&mut self, function: Function) -> *mut c_void {
        let epoch = Epoch::now();
        match self.0 {
            Some((numbered, then, raw)) if numbered == function && then == epoch => raw,
            _ => {
                let raw = query!(ext::numbering_new(function));
                *self = Self(Some((function, epoch, raw)));
                raw
            }
        }
    }
}

pub fn print(value: Value) -> Bytes {
    match Instruction::cast(value).and_then(|instruction| instruction.function()) {
        Some(function) => {
            let numbering = value.context().part(|numbering: &mut Numbering| numbering.of(function));
            Printed::Value(value).with(|| query!(ext::print_numbered(value, numbering)))
        }
        None => print_afresh(value),
    }
}

/// As an operand, without its type: `%x`, `%3` or `@f`.
pub fn print_reference(value: Value) -> Bytes {
    let Some(function) = value.enclosing_function() else { return print_operand(value, false) };
    let numbering = value.context().part(|numbering: &mut Numbering| numbering.of(function));
    on_large_stack(|| query!(ext::print_numbered_name(value, function, numbering)))
}
