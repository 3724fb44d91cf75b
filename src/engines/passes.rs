//! Running a pipeline of passes.

use super::{
    Exception,
    machine::{Machine, ensure_optimisable},
};
use crate::{
    checks::{pipelines, validity::Unit},
    guard::{faults::attempt, rewrite::rewrite_then},
    lifetime::resource::Resource,
    ocaml::*,
    sys::*,
};
use llvm_sys::transforms::pass_builder::*;
use std::{ffi::CString, sync::Mutex};

/// The OCaml side turns it into the `Error` of a result.
const FAILED: Exception = c"Llvm_passbuilder.Failed";

#[ocaml_name("Llvm_passbuilder.llpassbuilder_options")]
pub struct PassOptions {
    pub raw: LLVMPassBuilderOptionsRef,
    /// LLVM keeps only a pointer to it.
    pub alias_analyses: Mutex<Text>,
}

// SAFETY: plain data, which a lease gives to one call at a time.
unsafe impl Send for PassOptions {}
// SAFETY: as above.
unsafe impl Sync for PassOptions {}

impl Resource for PassOptions {
    type Raw = LLVMOpaquePassBuilderOptions;
    const NOUN: &str = "set of pass options";

    fn raw(&self) -> LLVMPassBuilderOptionsRef {
        self.raw
    }
}

impl Drop for PassOptions {
    fn drop(&mut self) {
        query!(LLVMDisposePassBuilderOptions(self.raw))
    }
}

/// The pipeline to give LLVM, unless it is one that would crash. LLVM reports a malformed one itself.
fn vetted(pipeline: &Text, unit: Unit, machine: &Machine) -> Result<Text> {
    let pipeline = Text(CString::new(pipelines::without_fixpoint_checks(pipeline)).expect("it gained no NUL"));
    let for_function = matches!(unit, Unit::Function(_));
    let request = Some((pipeline.0.clone(), for_function));
    if *lock(&machine.vetted) == request {
        return Ok(pipeline);
    }
    let spelt_out = attempt(|| query!(ext::spell_out_pipeline(machine.raw, pipeline, for_function)))
        .map(Bytes::take)
        .map_err(|reason| Error::exception(FAILED, reason.0))?;
    pipelines::runnable(&String::from_utf8_lossy(&spelt_out)).map_err(|problem| Error::exception(FAILED, problem))?;
    *lock(&machine.vetted) = request;
    Ok(pipeline)
}

pub fn run(unit: Unit, pipeline: &Text, machine: &Machine, options: &PassOptions) -> Result<()> {
    let _claim = machine.claim()?;
    let pipeline = vetted(pipeline, unit, machine)?;
    ensure_optimisable(unit, machine.raw, FAILED)?;
    let (machine, options) = (machine.raw, options.raw);
    let run = || match unit {
        Unit::Module(module) => ffi!(LLVMRunPasses(module, pipeline, machine, options)),
        Unit::Function(function) => ffi!(LLVMRunPassesOnFunction(function, pipeline, machine, options)),
    };
    let outcome = rewrite_then(unit.into(), None, run, Bytes::take_error)?;
    outcome.value.or(outcome.errors).map_or(Ok(()), |reason| Err(Error::exception(FAILED, reason.0)))
}
