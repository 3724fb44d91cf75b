//! Tells profilers about compiled code. They work only with LLVM's older linker, RuntimeDyld.

use crate::{ocaml::*, sys::*};
use llvm_sys::{
    execution_engine::*,
    orc2::{ee::*, lljit::*, *},
};
use std::ffi::{c_char, c_void};

#[ocaml_name("Llvm_orc.Profiler.t")]
#[derive(Debug)]
pub enum Profiler {
    Perf,
    VTune,
    OProfile,
}

/// Each lives as long as the process.
pub(super) struct Listeners(Vec<LLVMJITEventListenerRef>);

impl Listeners {
    pub(super) fn new(profiler: Profiler, debug: bool) -> Result<Self> {
        let create = match profiler {
            Profiler::Perf => LLVMCreatePerfJITEventListener,
            Profiler::VTune => LLVMCreateIntelJITEventListener,
            Profiler::OProfile => LLVMCreateOProfileJITEventListener,
        };
        let listener: LLVMJITEventListenerRef = query!(create());
        ensure!(!listener.is_null(), Unsupported, "this LLVM was built without support for {profiler:?}");
        let debugger = debug.then(|| query!(LLVMCreateGDBRegistrationListener()));
        Ok(Self([listener].into_iter().chain(debugger).collect()))
    }

    /// Gives the JIT a linker that tells these listeners. They must stay in place until the JIT is made.
    pub(super) fn attach(&self, builder: LLVMOrcLLJITBuilderRef) {
        let data = std::ptr::from_ref(self).cast_mut().cast();
        // SAFETY: the callback expects this data.
        unsafe { LLVMOrcLLJITBuilderSetObjectLinkingLayerCreator(builder, create_linker, data) }
    }
}

extern "C" fn create_linker(
    listeners: *mut c_void,
    session: LLVMOrcExecutionSessionRef,
    _triple: *const c_char,
) -> LLVMOrcObjectLayerRef {
    let linker: LLVMOrcObjectLayerRef = query!(LLVMOrcCreateRTDyldObjectLinkingLayerWithSectionMemoryManager(session));
    // SAFETY: the data that `attach` gave.
    for &listener in unsafe { &(*listeners.cast::<Listeners>()).0 } {
        let () = query!(LLVMOrcRTDyldObjectLinkingLayerRegisterJITEventListener(linker, listener));
    }
    linker
}
