ocaml_module!("TargetMachine");

use super::{ERROR, variants::*};
use crate::{
    engines::{
        data_layout::DataLayout,
        emission::with_code_generator,
        machine::{Choices, Machine},
        output,
        target::Target,
    },
    guard::rewrite::rewrite_then,
    lifetime::{buffer::Buffer, resource::Owned, scope::Scope},
    ocaml::collected::Collected,
    stubs::prelude::*,
    sys::ffi::Pass,
};
use llvm_sys::target_machine::*;
use std::ptr::null_mut;

#[binding]
pub fn create(
    triple: Labelled<Text>,
    cpu: Optional<Text>,
    features: Optional<Text>,
    level: Optional<OptLevel>,
    reloc_mode: Optional<RelocMode>,
    code_model: Optional<CodeModel>,
    target: Target,
) -> Result<Collected<Machine>> {
    let choices = Choices {
        cpu: cpu.unwrap_or_default(),
        features: features.unwrap_or_default(),
        abi: Text::default(),
        level: level.unwrap_or(OptLevel::Default).pass(),
        reloc_mode: reloc_mode.unwrap_or(RelocMode::Default).pass(),
        code_model: code_model.unwrap_or(CodeModel::Default).pass(),
    };
    Machine::new(target, &triple, &choices, ERROR)
}

#[binding]
pub fn create_with_options(
    triple: Labelled<Text>,
    options: (Text, Text, Text, OptLevel, AnyRelocMode, AnyCodeModel),
    target: Target,
) -> Result<Collected<Machine>> {
    let (cpu, features, abi, level, mode, model) = options;
    let choices =
        Choices { cpu, features, abi, level: level.pass(), reloc_mode: mode.pass(), code_model: model.pass() };
    Machine::new(target, &triple, &choices, ERROR)
}

#[binding]
pub fn target(machine: Collected<Machine>) -> Target {
    query!(LLVMGetTargetMachineTarget(machine.raw))
}

family! {
    #[binding]
    |get| (machine: Collected<Machine>) -> Bytes { query!(get(machine.raw)) }
    triple = LLVMGetTargetMachineTriple,
    cpu = LLVMGetTargetMachineCPU,
    features = LLVMGetTargetMachineFeatureString,
}

#[binding]
pub fn data_layout(machine: Collected<Machine>) -> Collected<DataLayout> {
    DataLayout::adopt(query!(LLVMCreateTargetDataLayout(machine.raw)))
}

family! {
    #[binding]
    |set| (enabled: bool, machine: Collected<Machine>) -> Result<()> {
        machine.claim().map(|_claim| query!(set(machine.raw, enabled)))
    }
    set_verbose_asm = LLVMSetTargetMachineAsmVerbosity,
    set_fast_isel = LLVMSetTargetMachineFastISel,
    set_global_isel = LLVMSetTargetMachineGlobalISel,
    set_machine_outliner = LLVMSetTargetMachineMachineOutliner,
}

#[binding]
pub fn set_global_isel_abort(mode: Optional<AbortMode>, machine: Collected<Machine>) -> Result<()> {
    let _claim = machine.claim()?;
    Ok(query!(LLVMSetTargetMachineGlobalISelAbort(machine.raw, mode.unwrap_or(AbortMode::Enable))))
}

fn emit(module: Module, kind: FileType, machine: LLVMTargetMachineRef) -> Result<Buffer> {
    let (mut buffer, mut message) = (null_mut(), null_mut());
    let (buffer_place, message_place) = (&raw mut buffer, &raw mut message);
    let compile = || ffi!(LLVMTargetMachineEmitToMemoryBuffer(machine, module, kind, message_place, buffer_place));
    // SAFETY: LLVM has stored a buffer, and a message if it failed.
    let finish = |failed: bool| unsafe { (Buffer(*buffer_place), failed.then(|| Bytes::take(*message_place))) };
    let outcome = rewrite_then(Scope::Module(module), None, compile, finish)?;
    let (buffer, failure) = outcome.value;
    failure.or(outcome.errors).map_or(Ok(buffer), |reason| Err(Error::exception(ERROR, reason.0)))
}

#[binding]
pub fn emit_to_memory_buffer(module: Module, kind: FileType, machine: Collected<Machine>) -> Result<Owned<Buffer>> {
    with_code_generator(module, &machine, ERROR, |generator| emit(module, kind, generator)).map(Owned)
}

#[binding]
pub fn emit_to_file(module: Module, kind: FileType, path: Text, machine: Collected<Machine>) -> Result<()> {
    let unwritable = output::unwritable(ERROR);
    let (file, code) = with_code_generator(module, &machine, ERROR, |generator| {
        let file = output::create(module.context(), &path)?.map_err(unwritable)?;
        Ok((file, emit(module, kind, generator)?))
    })?;
    output::write(&file, code.contents())?.map_err(unwritable)
}
