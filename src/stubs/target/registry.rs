ocaml_module!("Target");

use crate::{
    engines::target::{Target, normalised},
    stubs::prelude::*,
};
use llvm_sys::target_machine::*;

family! {
    #[binding]
    |ask| () -> Bytes { query!(ask()) }
    default_triple = LLVMGetDefaultTargetTriple,
    host_cpu_name = LLVMGetHostCPUName,
    host_cpu_features = LLVMGetHostCPUFeatures,
}

#[binding]
pub fn normalize_triple(triple: Text) -> Bytes {
    query!(LLVMNormalizeTargetTriple(triple))
}

#[binding]
pub fn first() -> Option<Target> {
    query!(LLVMGetFirstTarget())
}

#[binding]
pub fn succ(target: Target) -> Option<Target> {
    query!(LLVMGetNextTarget(target))
}

#[binding]
pub fn all() -> List<Target> {
    let mut targets: Vec<_> = std::iter::successors(first(), |&target| succ(target)).collect();
    targets.reverse();
    List(targets)
}

#[binding]
pub fn by_name(name: Text) -> Option<Target> {
    query!(LLVMGetTargetFromName(name))
}

#[binding]
pub fn by_triple(triple: Text) -> Result<Target> {
    // A failure quotes the triple as it was given.
    Target::for_triple(&normalised(&triple), super::ERROR).or_else(|_| Target::for_triple(&triple, super::ERROR))
}

#[binding]
pub fn name(target: Target) -> Bytes {
    target.name()
}

#[binding]
pub fn description(target: Target) -> Bytes {
    query!(LLVMGetTargetDescription(target))
}

family! {
    #[binding]
    |has| (target: Target) -> bool { query!(has(target)) }
    has_jit = LLVMTargetHasJIT,
    has_target_machine = LLVMTargetHasTargetMachine,
    has_asm_backend = LLVMTargetHasAsmBackend,
}
