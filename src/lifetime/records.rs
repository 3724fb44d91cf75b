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

/// A record as it was found. A pass may put a new record where it freed another, so the same handle in a later search
/// names the same record only if it also has the same subject.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sighting {
    pub handle: Handle,
    /// Its kind, its variable or label, its source location, and the part of the variable that it is about.
    subject: [u64; 5],
}

/// The records inside `scope` that have a handle. Those of a lone instruction outlive it.
pub fn exposed(scope: Scope) -> Vec<Sighting> {
    extern "C" fn collect(record: LLVMDbgRecordRef, found: *mut c_void) {
        let Some((handle, _)) = table::lookup(record as usize, Class::DbgRecord) else { return };
        let mut subject = [0; 5];
        let () = query!(ext::record_subject(record, (&raw mut subject).cast::<u64>()));
        // SAFETY: the pointer to `found` below.
        unsafe { &mut *found.cast::<Vec<Sighting>>() }.push(Sighting { handle, subject });
    }
    let mut found: Vec<Sighting> = vec![];
    if !matches!(scope, Scope::Instruction(_)) && scope.context().existing_part(|_: &mut AnySeen| ()).is_some() {
        let (visit, found) = (collect as unsafe extern "C" fn(_, _), (&raw mut found).cast::<c_void>());
        scope.for_each_block(|block| query!(ext::each_record(block, visit, found)));
    }
    found
}

/// The handles of all the context's living records.
pub fn all_exposed(context: crate::ir::Context) -> impl Iterator<Item = Handle> {
    let scopes = context.modules().into_iter().map(Scope::Module).chain(Scope::loose(context));
    scopes.flat_map(exposed).map(|record| record.handle)
}
