//! A visit is the time during which LLVM has called back into OCaml, as for a pass, and the OCaml code may use the busy
//! context. Only the visiting thread may use the context, and it may edit only what LLVM expects to change.

mod doomed;
mod reach;

pub use reach::{
    Reach, ensure_deletable, ensure_editable, ensure_none, ensure_referable, ensure_user_editable,
    ensure_users_editable,
};

use super::{
    analyses,
    context::{self, Number, Status},
    diagnostics,
    handle::Handles,
    phi_index, records,
    scope::Scope,
    table::{self, Class, Handle},
};
use crate::{ir::*, ocaml::*, sys::*};
use std::{
    cell::{Cell, RefCell},
    ffi::c_void,
    rc::Rc,
};

/// Each level takes some of a stack whose overflow only OCaml code survives.
const DEEPEST: usize = 32;

/// What a visit has done so far.
#[derive(Default)]
pub struct Traces {
    pub edits: u64,
    /// Whether a variable, a declaration or the module itself was edited.
    pub has_edited_globals: bool,
    pub has_edited_other_module: bool,
    /// The instructions, blocks and parameters that OCaml had not seen before.
    pub fresh: Vec<Handle>,
    /// The instructions and blocks that were edited or seen while in no function.
    pub loose: Vec<Handle>,
    /// The debug records that OCaml had not seen before.
    pub fresh_records: Vec<Handle>,
    /// Those that have been found alive.
    live_records: Handles,
}

pub struct Visit {
    /// Who visits, as the subject of a message.
    pub visitor: String,
    pub module: Module,
    pub reach: Reach,
    pub traces: RefCell<Traces>,
    /// Whether LLVM is walking the call graph.
    pub is_in_walk: Cell<bool>,
    context: Context,
    number: Number,
    /// The pipeline's `FunctionAnalysisManager`, or null.
    analyses: *mut c_void,
    /// The count of edits that those analyses have caught up with.
    analysed_edits: Cell<u64>,
}

thread_local! {
    /// The innermost is last.
    static VISITS: RefCell<Vec<Rc<Visit>>> = const { RefCell::new(vec![]) };
}

fn innermost(context: Number) -> Option<Rc<Visit>> {
    let find = |visits: &Vec<Rc<Visit>>| visits.iter().rfind(|visit| visit.number == context).cloned();
    edits::is_any_supervised().then(|| VISITS.with_borrow(find)).flatten()
}

pub(super) fn is_under_way(context: Number) -> bool {
    innermost(context).is_some()
}

impl Visit {
    pub fn new(visitor: String, module: Module, reach: Reach, analyses: *mut c_void) -> Rc<Self> {
        let (context, traces, analysed_edits) = (module.context(), RefCell::default(), Cell::new(0));
        let (number, is_in_walk) = (context.number(), Cell::new(false));
        Rc::new(Self { visitor, module, reach, traces, is_in_walk, context, number, analyses, analysed_edits })
    }

    /// Opens the context, which is busy, to this thread for the length of `body`.
    pub fn run<T>(self: &Rc<Self>, body: impl FnOnce() -> Result<T>) -> Result<T> {
        struct Leave(Number);
        impl Drop for Leave {
            fn drop(&mut self) {
                analyses::forget(self.0);
                VISITS.with_borrow_mut(Vec::pop);
                context::set_status_unless_poisoned(self.0, Status::Busy);
            }
        }
        ensure!(
            VISITS.with_borrow(Vec::len) < DEEPEST,
            Out_of_range,
            "passes run within passes more than {DEEPEST} deep"
        );
        // LLVM has been at work since anything was last worked out from the IR.
        edits::end_epoch();
        analyses::forget(self.number);
        VISITS.with_borrow_mut(|visits| visits.push(self.clone()));
        let _leave = Leave(self.number);
        context::set_status_unless_poisoned(self.number, Status::Visited);
        let body = || {
            phi_index::forget_searches(self.context, None);
            body()
        };
        diagnostics::holding_back(self.number, || edits::supervised(reach::supervise, body))
    }

    /// The part of the module that it is given.
    pub fn scope(&self) -> Scope {
        if let Reach::Function(function) = self.reach { function.into() } else { Scope::Module(self.module) }
    }

    /// The pipeline's analyses, rid of all that the edits so far may have outdated.
    pub fn current_analyses(&self) -> *mut c_void {
        let edits = self.traces.borrow().edits;
        if self.analysed_edits.replace(edits) != edits && !self.analyses.is_null() {
            let function = if let Reach::Function(function) = self.reach { Some(function) } else { None };
            on_large_stack(|| query!(ext::forget_analyses(self.analyses, function)))
        }
        self.analyses
    }
}

/// The analyses of the pipeline whose pass this thread is in. They hold nothing that an edit has outdated.
pub(super) fn running_analyses(context: Number) -> Option<analyses::Pipeline> {
    let visit = innermost(context).filter(|visit| !visit.analyses.is_null())?;
    let is_unedited = visit.traces.borrow().edits == 0;
    Some(analyses::Pipeline { manager: visit.current_analyses(), scope: visit.scope(), is_unedited })
}

fn note(context: Number, record: impl Fn(&mut Traces)) {
    if edits::is_any_supervised() {
        VISITS.with_borrow(|visits| {
            visits
                .iter()
                .filter(|visit| visit.number == context)
                .for_each(|visit| record(&mut visit.traces.borrow_mut()))
        })
    }
}

pub(super) fn note_fresh(handle: Handle, context: Number) {
    note(context, |traces| traces.fresh.push(handle))
}

pub(super) fn note_loose(handle: Handle, context: Number) {
    note(context, |traces| traces.loose.push(handle))
}

pub(super) fn note_fresh_record(handle: Handle, context: Number) {
    note(context, |traces| {
        traces.fresh_records.push(handle);
        traces.live_records.insert(handle);
    })
}

/// Retires the debug record at this address if a pass before this visit freed it, which LLVM does without a word.
pub(super) fn catch_up_on_record(address: usize, context: Number) {
    let Some((visit, (handle, _))) = innermost(context).zip(table::lookup(address, Class::DbgRecord)) else { return };
    let live = &mut visit.traces.borrow_mut().live_records;
    if !live.contains(&handle) {
        live.extend(records::surviving(visit.scope()));
    }
    if !live.contains(&handle) {
        live.extend(records::all_surviving(visit.context));
    }
    if !live.contains(&handle) {
        table::retire_late(handle, Class::DbgRecord, context);
    }
}
