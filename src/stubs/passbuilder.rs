ocaml_module!("Llvm_passbuilder");

use crate::{
    checks::validity::Unit,
    engines::{
        machine::Machine,
        passes::{PassOptions, run},
    },
    lifetime::resource::{Lease, Owned},
    ocaml::collected::Collected,
    stubs::prelude::*,
};
use llvm_sys::transforms::pass_builder::*;
use std::sync::Mutex;

#[binding]
pub fn run_passes(
    module: Module,
    pipeline: Text,
    machine: Collected<Machine>,
    options: Lease<PassOptions>,
) -> Result<()> {
    run(Unit::Module(module), &pipeline, &machine, &options)
}

#[binding]
pub fn run_passes_on_function(
    function: Function,
    pipeline: Text,
    machine: Collected<Machine>,
    options: Lease<PassOptions>,
) -> Result<()> {
    ensure!(function.blocks().next().is_some(), Wrong_kind, "{} has no body", function.line());
    run(Unit::Function(function), &pipeline, &machine, &options)
}

#[binding]
pub fn create_passbuilder_options() -> Owned<PassOptions> {
    Owned(PassOptions { raw: query!(LLVMCreatePassBuilderOptions()), alias_analyses: Mutex::default() })
}

#[binding]
pub fn dispose_passbuilder_options(options: Lease<PassOptions>) {
    options.consume();
}

family! {
    #[binding]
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
    #[binding]
    |set| (options: Lease<PassOptions>, cap: u32) -> () { query!(set(options, cap)) }
    passbuilder_options_set_licm_mssa_opt_cap = LLVMPassBuilderOptionsSetLicmMssaOptCap,
    passbuilder_options_set_licm_mssa_no_acc_for_promotion_cap = LLVMPassBuilderOptionsSetLicmMssaNoAccForPromotionCap,
}

#[binding]
pub fn passbuilder_options_set_inliner_threshold(options: Lease<PassOptions>, threshold: i32) {
    query!(LLVMPassBuilderOptionsSetInlinerThreshold(options, threshold))
}

#[binding]
pub fn passbuilder_options_set_aa_pipeline(options: Lease<PassOptions>, names: Text) {
    let mut kept = lock(&options.alias_analyses);
    *kept = names;
    query!(LLVMPassBuilderOptionsSetAAPipeline(options, *kept))
}
