//! Compiles a module as llc does, which first gives the module the machine's triple, processor and features.

pub mod destination;
mod own_target;

use self::own_target::{OwnTarget, Processor};
use super::{
    Exception, gc_roots,
    machine::{Machine, ensure_compilable},
    target::normalised,
};
use crate::{
    guard::rewrite::rewrite_then,
    ir::*,
    lifetime::{buffer::Buffer, scope::Scope},
    ocaml::*,
    sys::*,
};
use llvm_sys::target_machine::*;
use std::ptr::null_mut;

fn triple_of(module: Module) -> Text {
    let triple: Bytes = query!(LLVMGetTarget(module));
    Text::up_to_nul(&triple)
}

fn is_for_other_architecture(module: Module, machine: LLVMTargetMachineRef) -> bool {
    let triple = normalised(&triple_of(module));
    !triple.is_empty() && query!(ext::is_other_architecture(machine, triple))
}

/// A front end has already chosen sizes and calling conventions for the architecture that its module names.
pub fn ensure_same_architecture(module: Module, machine: LLVMTargetMachineRef) -> Result<()> {
    ensure_liftable!(
        !is_for_other_architecture(module, machine),
        module,
        Bad_state,
        "the module is for {}, but the machine is for another architecture, {}; if nothing in the module depends on \
         that, call set_module_target first",
        triple_of(module),
        Processor::of(machine).triple
    );
    Ok(())
}

/// Checks `module`, and lets `compile` generate its code with `machine` or a copy of it.
pub fn with_code_generator<T>(
    module: Module,
    machine: &Machine,
    error: Exception,
    compile: impl FnOnce(LLVMTargetMachineRef) -> Result<T>,
) -> Result<T> {
    let _claim = machine.claim()?;
    ensure_same_architecture(module, machine.raw)?;
    let _own_target = OwnTarget::replace(module, &Processor::of(machine.raw));
    ensure_compilable(module, machine.raw, error)?;
    match machine.copy_for(module, error)? {
        Some(copy) => copy.claim().and_then(|_claim| compile(copy.raw)),
        None => compile(machine.raw),
    }
}

/// Generates the code of a module that `ensure_compilable` has passed.
pub fn emit(
    module: Module,
    kind: LLVMCodeGenFileType,
    machine: LLVMTargetMachineRef,
    error: Exception,
) -> Result<Buffer> {
    let (mut buffer, mut message) = (null_mut(), null_mut());
    let (buffer_place, message_place) = (&raw mut buffer, &raw mut message);
    let compile = || {
        gc_roots::prepare(module);
        ffi!(ext::emit(machine, module, kind, message_place, buffer_place))
    };
    // SAFETY: LLVM has stored a buffer, and a message if it failed.
    let finish = |failed: bool| unsafe { (Buffer(*buffer_place), failed.then(|| Bytes::take(*message_place))) };
    let outcome = rewrite_then(Scope::Module(module), None, compile, finish)?;
    let (buffer, failure) = outcome.value;
    failure.or(outcome.errors).map_or(Ok(buffer), |reason| Err(Error::exception(error, reason.0)))
}
