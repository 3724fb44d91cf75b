//! Modules, the life of a builder, and its compile unit.

use super::prelude::*;
use crate::{
    ir::scope::Scope,
    runtime::{collected::Collected, ffi::Pass, rewrite::rewrite},
};

unsafe extern "C" {
    fn llvmrs_ext_set_dwo_id(unit: LLVMMetadataRef, id: i64);
}

pub fn debug_metadata_version() -> u32 {
    query!(LLVMDebugMetadataVersion())
}

pub fn get_module_debug_metadata_version(module: Module) -> u32 {
    query!(LLVMGetModuleDebugMetadataVersion(module))
}

pub fn strip_module_debug_info(module: Module) -> Result<bool> {
    Ok(rewrite(Scope::Module(module), None, || ffi!(LLVMStripModuleDebugInfo(module)))?.value)
}

pub fn is_new_dbg_info_format(module: Module) -> bool {
    query!(LLVMIsNewDbgInfoFormat(module))
}

pub fn set_is_new_dbg_info_format(module: Module, is_new: bool) -> Result<()> {
    ensure!(is_new, Unsupported, "LLVM 22 has debug records only, and no debug intrinsics");
    Ok(ffi!(LLVMSetIsNewDbgInfoFormat(module, is_new)))
}

pub fn dibuilder(module: Module) -> Result<Collected<DiBuilderState>> {
    DiBuilderState::new(module).map(Collected::new)
}

pub fn dibuild_finalize(dib: DiBuilder) -> Result<()> {
    let is_spent = dib.ledger(|ledger| ledger.has_freed_macro_files);
    ensure!(!is_spent, Bad_state, "this builder has macro files, and was already finalized");
    if let Some(open) = dib.unresolved().find_map(temporaries::resolve_or_await) {
        return Err(misuse!(
            Bad_state,
            "the temporary node \"{}\" is used, and was never replaced",
            temporaries::name(open)
        ));
    }
    dib.ledger(|ledger| {
        if ledger.has_unit {
            ledger.has_freed_macro_files = !std::mem::take(&mut ledger.macro_files).is_empty();
            with_room(|| ffi!(LLVMDIBuilderFinalize(dib)))
        }
    });
    Ok(())
}

pub fn dibuild_finalize_subprogram(dib: DiBuilder, subprogram: DiSubprogram) {
    ffi!(LLVMDIBuilderFinalizeSubprogram(dib, subprogram))
}

family! {
    |()| (
        dib: DiBuilder, language: SourceLanguage, file_ref: Labelled<DiFile>, producer: Labelled<Bytes>,
        is_optimized: Labelled<bool>, flags: Labelled<Bytes>, runtime_ver: Labelled<u32>, split_name: Labelled<Bytes>,
        kind: DWARFEmissionKind, dwoid: Labelled<i64>, di_inlining: Labelled<bool>, di_profiling: Labelled<bool>,
        sys_root: Labelled<Bytes>, sdk: Labelled<Bytes>,
    ) -> Result<Metadata> {
        let had_unit = dib.ledger(|ledger| std::mem::replace(&mut ledger.has_unit, true));
        ensure!(!had_unit, Bad_state, "this builder already has a compile unit: each needs a builder of its own");
        let unit: Metadata = ffi!(LLVMDIBuilderCreateCompileUnit(
            dib, language, file_ref, producer, producer.len(), is_optimized, flags, flags.len(), runtime_ver,
            split_name, split_name.len(), kind, 0, di_inlining, di_profiling, sys_root, sys_root.len(), sdk, sdk.len()
        ));
        // The C API has 32 bits for this hash of 64.
        let () = ffi!(llvmrs_ext_set_dwo_id(unit, dwoid));
        Ok(unit)
    }
    dibuild_create_compile_unit = (),
    dibuild_create_compile_unit2 = (),
}

impl Pass<LLVMDWARFSourceLanguage> for SourceLanguage {
    fn pass(&self) -> LLVMDWARFSourceLanguage {
        match self {
            Self::Official(language) => language.pass(),
            Self::Newer(language) => language.pass(),
        }
    }
}
