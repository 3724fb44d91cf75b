//! The handles of debug records, which LLVM frees without telling anyone.

use super::{
    context::{self, Number},
    scope::Scope,
    table::{self, Class, Handle},
};
use crate::sys::*;
use std::ffi::c_void;

/// A context has this part once OCaml has seen one of its records. Until then, none needs retiring.
#[derive(Default)]
struct AnySeen;

pub(super) fn note_seen(context: Number) {
    context::part(context, |_: &mut AnySeen| ())
}

/// The handles of the records inside `scope`. Those of a lone instruction outlive it.
pub fn exposed(scope: Scope) -> Vec<Handle> {
    extern "C" fn collect(record: LLVMDbgRecordRef, found: *mut c_void) {
        // SAFETY: the pointer to `found` below.
        let found = unsafe { &mut *found.cast::<Vec<Handle>>() };
        found.extend(table::lookup(record as usize, Class::DbgRecord).map(|(handle, _)| handle));
    }
    let mut found: Vec<Handle> = vec![];
    if !matches!(scope, Scope::Instruction(_)) && scope.context().existing_part(|_: &mut AnySeen| ()).is_some() {
        let (visit, found) = (collect as unsafe extern "C" fn(_, _), (&raw mut found).cast::<c_void>());
        scope.for_each_block(|block| query!(ext::each_record(block, visit, found)));
    }
    found
}
