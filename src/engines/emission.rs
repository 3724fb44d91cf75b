//! Compiles a module as llc does, which first gives the module the machine's triple, processor and features.

use super::{
    Exception,
    machine::{Machine, ensure_compilable},
    target::normalised,
};
use crate::{
    checks::codegen::compiled_functions,
    guard::rewrite::rewrite_then,
    ir::*,
    lifetime::{
        buffer::Buffer,
        context::{self, Number},
        diagnostics::warn_once,
        scope::Scope,
    },
    ocaml::*,
    sys::*,
};
use llvm_sys::target_machine::*;
use std::{collections::HashMap, ffi::CStr, ptr::null_mut};

const CPU: &CStr = c"target-cpu";
const FEATURES: &CStr = c"target-features";

/// A front end has already chosen sizes and calling conventions for the architecture that its module names.
pub fn warn_of_other_architecture(module: Module, machine: LLVMTargetMachineRef) -> Result<()> {
    let theirs: Bytes = query!(LLVMGetTarget(module));
    if theirs.is_empty() || !is_other_architecture(machine, &normalised(&Text::up_to_nul(&theirs))) {
        return Ok(());
    }
    let ours: Bytes = query!(LLVMGetTargetMachineTriple(machine));
    warn_once(module.context(), format!("a module for {theirs} is compiled for another architecture, {ours}"))
}

fn is_other_architecture(machine: LLVMTargetMachineRef, triple: &Text) -> bool {
    query!(ext::is_other_architecture(machine, *triple))
}

fn attribute(function: Function, key: &CStr) -> Option<Text> {
    let found: LLVMAttributeRef =
        query!(LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, key, key.count_bytes() as u32));
    (!found.is_null()).then(|| Text::up_to_nul(&Bytes::sized(|size| query!(LLVMGetStringAttributeValue(found, size)))))
}

fn set_attribute(function: Function, key: &CStr, value: Option<&Text>) {
    let length = key.count_bytes() as u32;
    match value {
        Some(value) => ffi!(LLVMAddTargetDependentFunctionAttr(function, key, *value)),
        None => ffi!(LLVMRemoveStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, key, length)),
    }
}

/// A module's own target, which it gets back when this is dropped, so that another machine may compile it next.
struct OwnTarget {
    module: Module,
    context: Number,
    triple: Bytes,
    /// The processor and the features of each function that was changed.
    functions: HashMap<Function, (Option<Text>, Option<Text>)>,
}

impl OwnTarget {
    fn replace(module: Module, machine: LLVMTargetMachineRef) -> Self {
        let [triple, cpu, features] =
            [LLVMGetTargetMachineTriple, LLVMGetTargetMachineCPU, LLVMGetTargetMachineFeatureString]
                .map(|get| Text::up_to_nul(&Bytes::take(query!(get(machine)))));
        let retarget = |function: Function| {
            let (own_cpu, own_features) = (attribute(function, CPU), attribute(function, FEATURES));
            if own_cpu.is_none() && !cpu.is_empty() {
                set_attribute(function, CPU, Some(&cpu));
            }
            if !features.is_empty() {
                let lists: Vec<&[u8]> = own_features
                    .iter()
                    .chain([&features])
                    .filter(|list| !list.is_empty())
                    .map(|list| &**list)
                    .collect();
                set_attribute(function, FEATURES, Some(&Text::up_to_nul(&lists.join(&b','))));
            }
            (function, (own_cpu, own_features))
        };
        let own = Self {
            module,
            context: module.context().number(),
            triple: query!(LLVMGetTarget(module)),
            functions: compiled_functions(module).map(retarget).collect(),
        };
        let () = ffi!(LLVMSetTarget(module, triple));
        own
    }
}

impl Drop for OwnTarget {
    fn drop(&mut self) {
        // After a fatal error the module may be half changed.
        if context::is_poisoned(self.context) {
            return;
        }
        let () = ffi!(LLVMSetTarget(self.module, Text::up_to_nul(&self.triple)));
        // Code generation may have deleted some of the functions.
        for function in self.module.functions() {
            if let Some((cpu, features)) = self.functions.get(&function) {
                set_attribute(function, CPU, cpu.as_ref());
                set_attribute(function, FEATURES, features.as_ref());
            }
        }
    }
}

/// Checks `module`, and lets `compile` generate its code with `machine` or a copy of it.
pub fn with_code_generator<T>(
    module: Module,
    machine: &Machine,
    error: Exception,
    compile: impl FnOnce(LLVMTargetMachineRef) -> Result<T>,
) -> Result<T> {
    let _claim = machine.claim()?;
    warn_of_other_architecture(module, machine.raw)?;
    let _own_target = OwnTarget::replace(module, machine.raw);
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
    let compile = || ffi!(LLVMTargetMachineEmitToMemoryBuffer(machine, module, kind, message_place, buffer_place));
    // SAFETY: LLVM has stored a buffer, and a message if it failed.
    let finish = |failed: bool| unsafe { (Buffer(*buffer_place), failed.then(|| Bytes::take(*message_place))) };
    let outcome = rewrite_then(Scope::Module(module), None, compile, finish)?;
    let (buffer, failure) = outcome.value;
    failure.or(outcome.errors).map_or(Ok(buffer), |reason| Err(Error::exception(error, reason.0)))
}
