//! Compiles a module to an object file. None of this touches a JIT, so threads can do it in parallel.

use super::jit::succeeded;
use crate::{
    engines::{
        Exception,
        emission::emit,
        machine::{Choices, Machine, ensure_compilable},
        target::Target,
    },
    guard::long_call::long_call,
    ir::*,
    lifetime::buffer::Buffer,
    ocaml::{collected::Collected, *},
    sys::*,
};
use llvm_sys::target_machine::*;
use std::ptr::null_mut;

/// The OCaml side turns it into a refusal.
const ERROR: Exception = c"Llvm_orc.Failed";

/// A machine for this processor, whose code suits JITLink, or else RuntimeDyld, which scatters an object's sections.
pub fn host_machine(triple: &Text, level: LLVMCodeGenOptLevel, for_jitlink: bool) -> Result<Collected<Machine>> {
    let [cpu, features] =
        [LLVMGetHostCPUName, LLVMGetHostCPUFeatures].map(|get| Text::up_to_nul(&Bytes::take(query!(get()))));
    let (reloc_mode, code_model) = if for_jitlink {
        (LLVMRelocMode::LLVMRelocPIC, LLVMCodeModel::LLVMCodeModelSmall)
    } else {
        (LLVMRelocMode::LLVMRelocDefault, LLVMCodeModel::LLVMCodeModelJITDefault)
    };
    let choices = Choices { cpu, features, level, reloc_mode, code_model, ..Choices::default() };
    let machine = Machine::new(Target::for_triple(triple, ERROR)?, triple, &choices, ERROR)?;
    let () = query!(ext::orc_emulate_tls(machine.raw));
    Ok(machine)
}

/// Unlike llc, it leaves alone the features that a function asks for, as a program may choose among them as it runs.
pub fn compile(module: Module, machine: &Machine) -> Result<Bytes> {
    let _claim = machine.claim()?;
    ensure_compilable(module, machine.raw, ERROR)?;
    let mut object = emit(module, LLVMCodeGenFileType::LLVMObjectFile, machine.raw, ERROR)?.contents().to_vec();
    let () = query!(ext::orc_localise_helpers(object.as_mut_ptr(), object.len()));
    Ok(Bytes(object))
}

/// `bitcode` with only the definitions of `names`, and the declarations that they use.
pub fn extract(bitcode: &Bytes, names: &[Text]) -> Result<Bytes> {
    let (names, mut part): (Vec<_>, _) = (names.iter().map(|name| name.0.as_ptr()).collect(), null_mut());
    let place = &raw mut part;
    let extract = || query!(ext::orc_extract(*bitcode, bitcode.len(), names.as_ptr(), names.len(), place));
    succeeded(long_call(None, extract)?.value)?;
    Ok(Bytes(Buffer(part).contents().into()))
}
