//! Decides which edits OCaml code may make during a visit, which is a callback from LLVM such as a pass.

use super::{VISITS, Visit};
use crate::{
    ir::*,
    lifetime::{
        context::{self, Status},
        scope::Scope,
        table::{self, Class},
    },
    ocaml::{call::abandon, *},
    sys::{edits::Subject, *},
};
use std::{ptr::null_mut, rc::Rc};

/// What a visit may edit of its module.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Nothing,
    /// This function. It may also add and change variables and declarations.
    Function(Function),
    Module,
}

/// Asks each visit that this thread has under way, until one refuses.
#[inline(always)]
fn try_each(ask: impl FnMut(&Rc<Visit>) -> Result<()>) -> Result<()> {
    if edits::is_any_supervised() { VISITS.with_borrow(|visits| visits.iter().try_for_each(ask)) } else { Ok(()) }
}

impl Visit {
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
        let adds_block = matches!(subjects, [Subject::Context(_), ..] | [_, Subject::Block(_)]);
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
            self.admit_operand(value)?;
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
pub(super) fn supervise(subjects: &[Subject]) {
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

/// For a stub that edits several users, and must not be refused half way.
#[inline]
pub fn ensure_user_editable(user: Value) -> Result<()> {
    let admit =
        |visit: &Visit| if is_local(user) { visit.admit_local(user) } else { visit.admit(Some(visit.module), None) };
    each_in(|| user.context(), admit)
}

#[inline]
pub fn ensure_users_editable(value: Value) -> Result<()> {
    each_in(|| value.context(), |_| value.uses().try_for_each(|slot| ensure_user_editable(*slot.user())))
}

/// For a stub that makes `value` an operand after another edit, or gives it to LLVM in an array.
#[inline]
pub fn ensure_referable(value: Value) -> Result<()> {
    each_in(|| value.context(), |visit| visit.admit_operand(value))
}

pub fn ensure_none(context: Context) -> Result<()> {
    each_in(
        || context,
        |visit| Err(misuse!(Busy, "{} may not dispose the context that it is running in", visit.visitor)),
    )
}
