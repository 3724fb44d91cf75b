//! A visit is the time for which OCaml code has a context that LLVM is in the middle of, as in a pass. Only the visiting
//! thread may use the context, and it may edit only what LLVM expects to change.

use super::{
    context::{self, Number, Status},
    diagnostics,
    handle::Handles,
    phi_index, records,
    scope::Scope,
    table::{self, Class, Handle},
};
use crate::{
    ir::*,
    ocaml::{call::abandon, *},
    sys::{edits::Subject, *},
};
use std::{
    cell::{Cell, RefCell},
    ffi::c_void,
    ptr::null_mut,
    rc::Rc,
};

/// Each level takes some of a stack whose overflow only OCaml code survives.
const DEEPEST: usize = 32;

/// What a visit may edit of its module.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Nothing,
    /// This function. It may also add and change variables and declarations.
    Function(Function),
    Module,
}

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

/// Asks each visit that this thread has under way, until one refuses.
#[inline(always)]
fn try_each(ask: impl FnMut(&Rc<Visit>) -> Result<()>) -> Result<()> {
    if edits::is_any_supervised() { VISITS.with_borrow(|visits| visits.iter().try_for_each(ask)) } else { Ok(()) }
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
        Rc::new(Self { visitor, module, reach, traces, context, number: context.number(), analyses, analysed_edits })
    }

    /// Opens the context, which is busy, to this thread for the length of `body`.
    pub fn run<T>(self: &Rc<Self>, body: impl FnOnce() -> Result<T>) -> Result<T> {
        struct Leave(Number);
        impl Drop for Leave {
            fn drop(&mut self) {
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
        VISITS.with_borrow_mut(|visits| visits.push(self.clone()));
        let _leave = Leave(self.number);
        context::set_status_unless_poisoned(self.number, Status::Visited);
        let body = || {
            phi_index::forget_searches(self.context, None);
            body()
        };
        diagnostics::holding_back(self.number, || edits::supervised(supervise, body))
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

    fn refuse(&self, target: &str) -> Error {
        match self.reach {
            Reach::Function(own) => {
                let (visitor, own) = (&self.visitor, own.line());
                misuse!(Busy, "{visitor} is running on {own}, and may not edit {target}: use a module pass")
            }
            _ => misuse!(Busy, "{} may only read the IR", self.visitor),
        }
    }

    /// Refuses an edit of `function`, or of the whole of `module` for `None`, unless that is within reach.
    fn admit(&self, module: Option<Module>, function: Option<Function>) -> Result<()> {
        if module != Some(self.module) {
            self.traces.borrow_mut().has_edited_other_module |= module.is_some();
            return Ok(());
        }
        match (self.reach, function) {
            (Reach::Module, _) => Ok(()),
            (Reach::Function(own), Some(function)) if own == function => Ok(()),
            (_, Some(function)) => Err(self.refuse(&format!("another function, {}", function.line()))),
            (_, None) => Err(self.refuse("the rest of the module")),
        }
    }

    fn admit_local(&self, local: Value) -> Result<()> {
        let function = local.enclosing_function();
        if function.is_none() {
            let handle = table::lookup(local.address(), Class::Value).map(|(handle, _)| handle);
            self.traces.borrow_mut().loose.extend(handle);
        }
        self.admit(local.module(), function)
    }

    /// For an edit that no other function can tell from one made before the pipeline began.
    fn admit_global(&self, module: Module) -> Result<()> {
        if module != self.module || self.reach == Reach::Nothing {
            return self.admit(Some(module), None);
        }
        Ok(self.traces.borrow_mut().has_edited_globals = true)
    }

    /// Judges an edit by the arguments of the C function. That may edit each instruction and block among them, and the
    /// first argument. A function further on is only an operand, unless it is about to gain a block.
    fn admit_call(&self, subjects: &[Subject]) -> Result<()> {
        let adds_block = matches!(subjects, [Subject::Context, ..] | [_, Subject::Block(_)]);
        for (position, subject) in subjects.iter().enumerate() {
            let Some(value) = value_of(subject).filter(|value| value.context() == self.context) else {
                if let Subject::Module(raw) = *subject
                    && let Some(module) = ffi::Receive::<Option<Module>>::receive(raw)
                    && module.context() == self.context
                {
                    self.admit_global(module)?;
                }
                continue;
            };
            match (value.module(), Function::cast(value)) {
                _ if is_local(value) => self.admit_local(value)?,
                (module, Some(function)) if adds_block || position == 0 && function.blocks().next().is_some() => {
                    self.admit(module, Some(function))?
                }
                (Some(module), _) if position == 0 => self.admit_global(module)?,
                _ => {}
            }
        }
        Ok(())
    }
}

fn is_local(value: Value) -> bool {
    value.op().is_some() || matches!(value.id(), ValueId::BasicBlock | ValueId::Argument)
}

/// A builder stands for its block.
fn value_of(subject: &Subject) -> Option<Value> {
    let raw = match *subject {
        Subject::Value(value) => value,
        Subject::Block(block) => block.cast(),
        Subject::Builder(builder) => {
            let block: LLVMBasicBlockRef = query!(LLVMGetInsertBlock(builder));
            // A builder outlives its block.
            table::lookup(block as usize, Class::Value).map_or(null_mut(), |_| block.cast())
        }
        _ => null_mut(),
    };
    ffi::Receive::receive(raw)
}

/// Every `ffi!` of a visiting thread comes here first. Within a long call, the edit was admitted when that began.
fn supervise(subjects: &[Subject]) {
    let verdict = try_each(|visit| {
        if context::has_status(visit.number, Status::Visited) && !std::thread::panicking() {
            visit.admit_call(subjects)?;
        }
        Ok(visit.traces.borrow_mut().edits += 1)
    });
    verdict.unwrap_or_else(|refusal| abandon(|| refusal))
}

fn each_in(context: impl Fn() -> Context, mut ask: impl FnMut(&Visit) -> Result<()>) -> Result<()> {
    try_each(|visit| if visit.context == context() { ask(visit) } else { Ok(()) })
}

/// For a stub that may change anything in `scope`, or whose work starts before its first `ffi!`.
#[inline]
pub fn ensure_editable(scope: Scope) -> Result<()> {
    let admit = |visit: &Visit| match scope {
        Scope::Instruction(instruction) => visit.admit_local(*instruction),
        Scope::Block(block) => visit.admit_local(*block),
        Scope::Global(global) => visit.admit(global.module(), Function::cast(*global)),
        Scope::Module(module) => visit.admit(Some(module), None),
    };
    each_in(|| scope.context(), admit)
}

/// For a stub that deletes `scope`.
#[inline]
pub fn ensure_deletable(scope: Scope) -> Result<()> {
    let spare = |visit: &Visit| {
        let is_needed = scope == Scope::Module(visit.module) || scope == visit.scope();
        ensure!(!is_needed, Busy, "{} may not dispose or delete what it is running on", visit.visitor);
        Ok(())
    };
    each_in(|| scope.context(), spare)?;
    ensure_editable(scope)
}

/// For a stub that edits every user of `value`.
#[inline]
pub fn ensure_users_editable(value: Value) -> Result<()> {
    let admit = |visit: &Visit| {
        let mut users = value.uses().map(|slot| *slot.user());
        users.try_for_each(
            |user| if is_local(user) { visit.admit_local(user) } else { visit.admit(Some(visit.module), None) },
        )
    };
    each_in(|| value.context(), admit)
}

pub fn ensure_none(context: Context) -> Result<()> {
    each_in(
        || context,
        |visit| Err(misuse!(Busy, "{} may not dispose the context that it is running in", visit.visitor)),
    )
}

/// The `FunctionAnalysisManager` of the pipeline whose pass this thread is in, or null. It holds nothing that an edit
/// has outdated. A result of it is good until the `Epoch` moves.
#[allow(dead_code, reason = "for analyses")]
pub fn running_analyses(context: Context) -> *mut c_void {
    innermost(context.number()).map_or(null_mut(), |visit| visit.current_analyses())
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
        live.extend(records::exposed(visit.scope()).iter().map(|record| record.handle));
    }
    if !live.contains(&handle) {
        live.extend(records::all_exposed(visit.context));
    }
    if !live.contains(&handle) {
        table::retire_late(handle, Class::DbgRecord, context);
    }
}
