//! The handles of debug records, which LLVM frees without telling anyone.

use super::{
    context::{self, Number},
    scope::Scope,
    table::{self, Class, Handle},
};
use crate::{ir::*, sys::*};
use std::{collections::HashMap, ffi::c_void};

/// A record's kind, its variable or label, its source location, and the part of the variable that it is about. A pass
/// may put a new record where it freed another, and this tells the two apart.
type Subject = [u64; 5];

/// By address. A context has this part once OCaml has seen one of its records. Until then, none needs retiring.
#[derive(Default)]
struct Subjects(HashMap<usize, Subject>);

fn subject(record: LLVMDbgRecordRef) -> Subject {
    let mut subject = Subject::default();
    let () = query!(ext::record_subject(record, (&raw mut subject).cast::<u64>()));
    subject
}

pub(super) fn note_seen(record: LLVMDbgRecordRef, context: Number) {
    context::part(context, |subjects: &mut Subjects| subjects.0.insert(record as usize, subject(record)));
}

/// The handles of the records inside `scope` that `keeps` accepts. Those of a lone instruction outlive it.
fn search(scope: Scope, keeps: impl Fn(&mut Subjects, LLVMDbgRecordRef) -> bool) -> Vec<Handle> {
    type Found = Vec<(LLVMDbgRecordRef, Handle)>;
    extern "C" fn collect(record: LLVMDbgRecordRef, found: *mut c_void) {
        // SAFETY: the pointer to `found` below.
        let found = unsafe { &mut *found.cast::<Found>() };
        found.extend(table::lookup(record as usize, Class::DbgRecord).map(|(handle, _)| (record, handle)));
    }
    if matches!(scope, Scope::Instruction(_)) {
        return vec![];
    }
    let kept = scope.context().existing_part(|subjects: &mut Subjects| {
        let mut found = Found::new();
        let (visit, place) = (collect as unsafe extern "C" fn(_, _), (&raw mut found).cast::<c_void>());
        scope.for_each_block(|block| query!(ext::each_record(block, visit, place)));
        found.into_iter().filter(|&(record, _)| keeps(subjects, record)).map(|(_, handle)| handle).collect()
    });
    kept.unwrap_or_default()
}

/// The handles of the records inside `scope`, before LLVM changes it. Their subjects are noted afresh.
pub fn exposed(scope: Scope) -> Vec<Handle> {
    search(scope, |subjects, record| {
        subjects.0.insert(record as usize, subject(record));
        true
    })
}

/// The handles of the records that are still inside `scope`. One whose address another record has taken is retired.
pub fn surviving(scope: Scope) -> Vec<Handle> {
    search(scope, |subjects, record| {
        let is_same = subjects.0.get(&(record as usize)).is_none_or(|known| *known == subject(record));
        if !is_same {
            table::retire(record as usize);
        }
        is_same
    })
}

/// `surviving`, for all of a context.
pub fn all_surviving(context: Context) -> impl Iterator<Item = Handle> {
    context.modules().into_iter().map(Scope::Module).chain(Scope::loose(context)).flat_map(surviving)
}
