//! Makes LLVM's execution engine, which can compile only for the host.

use super::{ERROR, failure};
use crate::{
    engines::target::{Target, registration_cure},
    guard::faults::attempt,
    ocaml::*,
    sys::*,
};
use llvm_sys::{execution_engine::*, target_machine::*};
use std::{ffi::c_void, ptr::null_mut};

/// LLVM makes an engine only for a module, and frees that if it fails. So it gets an empty one.
pub(super) fn empty_engine(triple: &Text, mut options: LLVMMCJITCompilerOptions) -> Result<LLVMExecutionEngineRef> {
    let context: LLVMContextRef = query!(LLVMContextCreate());
    let mut seed: LLVMModuleRef = query!(LLVMModuleCreateWithNameInContext(c"", context));
    let () = query!(LLVMSetTarget(seed, *triple));
    let memory_manager: *mut c_void = query!(ext::mcjit_memory_manager());
    options.MCJMM = memory_manager.cast();
    let (mut engine, mut message, size) = (null_mut(), null_mut(), size_of_val(&options));
    let made = attempt(|| {
        let failed: bool =
            query!(LLVMCreateMCJITCompilerForModule(&raw mut engine, seed, &raw mut options, size, &raw mut message));
        failed || query!(LLVMRemoveModule(engine, seed, &raw mut seed, &raw mut message))
    });
    let () = query!(LLVMContextDispose(context));
    match made {
        Ok(false) => Ok(engine),
        Ok(true) => Err(failure(Bytes::take(message).0).with_cure(registration_cure())),
        Err(reason) => Err(failure(reason.0)),
    }
}

/// Refuses a triple whose code this computer cannot run. An empty one stands for its own.
pub(super) fn ensure_native(triple: &Text) -> Result<()> {
    if triple.is_empty() {
        return Ok(());
    }
    let host: Bytes = query!(LLVMGetDefaultTargetTriple());
    let host = Target::for_triple(&Text::up_to_nul(&host), ERROR)?;
    if Target::for_triple(triple, ERROR)? != host {
        return Err(failure(format!("this computer cannot run code for the triple {triple}")));
    }
    host.ensure_supports(triple, &Text::default(), &Text::default(), ERROR).map(drop)
}
