use crate::{
    backend::{
        Exception,
        machine::{Machine, ensure_optimisable},
    },
    checks::{pipelines, validity::Unit},
    ir::scope::Scope,
    prelude::*,
    runtime::{
        collected::Collected,
        lock,
        long_call::attempt,
        resource::{Lease, Owned, Resource},
        rewrite::rewrite,
    },
};
use llvm_sys::{target_machine::LLVMTargetMachineRef, transforms::pass_builder::*};
use std::{
    ffi::{CString, c_char},
    sync::Mutex,
};

/// The OCaml side turns it into the `Error` of a result.
const FAILED: Exception = c"Llvm_passbuilder.Failed";

unsafe extern "C" {
    fn llvmrs_ext_spell_out_pipeline(
        machine: LLVMTargetMachineRef,
        pipeline: *const c_char,
        for_function: bool,
    ) -> *mut c_char;
}

#[doc(alias = "Llvm_passbuilder.llpassbuilder_options")]
pub struct PassOptions {
    raw: LLVMPassBuilderOptionsRef,
    /// LLVM keeps only a pointer to it.
    alias_analyses: Mutex<Text>,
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
    let spelt_out: Bytes = attempt(|| query!(llvmrs_ext_spell_out_pipeline(machine.raw, pipeline, for_function)))
        .map_err(|reason| Error::exception(FAILED, reason.0))?;
    pipelines::runnable(&String::from_utf8_lossy(&spelt_out)).map_err(|problem| Error::exception(FAILED, problem))?;
    *lock(&machine.vetted) = request;
    Ok(pipeline)
}

fn run(unit: Unit, pipeline: &Text, machine: &Machine, options: &PassOptions) -> Result<()> {
    let _turn = machine.turn()?;
    let pipeline = vetted(pipeline, unit, machine)?;
    ensure_optimisable(unit, machine.raw, FAILED)?;
    let outcome = match unit {
        Unit::Module(module) => rewrite(Scope::Module(module), None, || {
            Bytes::take_error(ffi!(LLVMRunPasses(module, pipeline, machine.raw, options.raw)))
        }),
        Unit::Function(function) => rewrite(function.into(), None, || {
            Bytes::take_error(ffi!(LLVMRunPassesOnFunction(function, pipeline, machine.raw, options.raw)))
        }),
    }?;
    outcome.value.or(outcome.errors).map_or(Ok(()), |reason| Err(Error::exception(FAILED, reason.0)))
}

pub fn run_passes(
    module: Module,
    pipeline: Text,
    machine: Collected<Machine>,
    options: Lease<PassOptions>,
) -> Result<()> {
    run(Unit::Module(module), &pipeline, &machine, &options)
}

pub fn run_passes_on_function(
    function: Function,
    pipeline: Text,
    machine: Collected<Machine>,
    options: Lease<PassOptions>,
) -> Result<()> {
    ensure!(function.blocks().next().is_some(), Wrong_kind, "{} has no body", function.line());
    run(Unit::Function(function), &pipeline, &machine, &options)
}

pub fn create_passbuilder_options() -> Owned<PassOptions> {
    Owned(PassOptions { raw: query!(LLVMCreatePassBuilderOptions()), alias_analyses: Mutex::default() })
}

pub fn dispose_passbuilder_options(options: Lease<PassOptions>) {
    options.consume();
}

family! {
    |set| (options: Lease<PassOptions>, enabled: bool) -> () { query!(set(options, enabled)) }
    passbuilder_options_set_verify_each = LLVMPassBuilderOptionsSetVerifyEach,
    passbuilder_options_set_debug_logging = LLVMPassBuilderOptionsSetDebugLogging,
    passbuilder_options_set_loop_interleaving = LLVMPassBuilderOptionsSetLoopInterleaving,
    passbuilder_options_set_loop_vectorization = LLVMPassBuilderOptionsSetLoopVectorization,
    passbuilder_options_set_slp_vectorization = LLVMPassBuilderOptionsSetSLPVectorization,
    passbuilder_options_set_loop_unrolling = LLVMPassBuilderOptionsSetLoopUnrolling,
    passbuilder_options_set_forget_all_scev_in_loop_unroll = LLVMPassBuilderOptionsSetForgetAllSCEVInLoopUnroll,
    passbuilder_options_set_call_graph_profile = LLVMPassBuilderOptionsSetCallGraphProfile,
    passbuilder_options_set_merge_functions = LLVMPassBuilderOptionsSetMergeFunctions,
}

family! {
    |set| (options: Lease<PassOptions>, cap: u32) -> () { query!(set(options, cap)) }
    passbuilder_options_set_licm_mssa_opt_cap = LLVMPassBuilderOptionsSetLicmMssaOptCap,
    passbuilder_options_set_licm_mssa_no_acc_for_promotion_cap = LLVMPassBuilderOptionsSetLicmMssaNoAccForPromotionCap,
}

pub fn passbuilder_options_set_inliner_threshold(options: Lease<PassOptions>, threshold: i32) {
    query!(LLVMPassBuilderOptionsSetInlinerThreshold(options, threshold))
}

pub fn passbuilder_options_set_aa_pipeline(options: Lease<PassOptions>, names: Text) {
    let mut kept = lock(&options.alias_analyses);
    *kept = names;
    query!(LLVMPassBuilderOptionsSetAAPipeline(options, *kept))
}
