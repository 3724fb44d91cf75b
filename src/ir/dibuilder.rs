//! The builder of debug information, with what we must know of it to keep `finalize` safe.

use crate::{
    prelude::*,
    runtime::{
        attachment::Attachment,
        collected::{Collectable, Collected},
        ffi::Pass,
        handle, lock,
        table::Handle,
    },
};
use llvm_sys::debuginfo::{LLVMCreateDIBuilder, LLVMDisposeDIBuilder};
use std::{collections::HashSet, ffi::c_void, sync::Mutex};

unsafe extern "C" {
    fn llvmrs_ext_unresolved_count(builder: LLVMDIBuilderRef) -> usize;
    fn llvmrs_ext_unresolved_node(builder: LLVMDIBuilderRef, index: usize) -> LLVMMetadataRef;
}

#[derive(Default)]
pub struct Ledger {
    pub has_unit: bool,
    pub macro_files: HashSet<Metadata>,
    /// Finalizing frees the macro files, and LLVM's builder goes on pointing at them.
    pub has_freed_macro_files: bool,
}

#[doc(alias = "Llvm_debuginfo.lldibuilder")]
pub struct DiBuilderState {
    address: usize,
    module: Handle,
    ledger: Mutex<Ledger>,
    attachment: Attachment,
}

impl Collectable for DiBuilderState {
    const BYTES: usize = 2048;
    fn pointer(&self) -> *mut c_void {
        self.address as *mut c_void
    }
}

impl DiBuilderState {
    pub fn new(module: Module) -> Result<Self> {
        let handle = handle::expose(module, &Call::default())?;
        let raw: LLVMDIBuilderRef = query!(LLVMCreateDIBuilder(module));
        let address = raw as usize;
        let attachment = module.context().attach(move || query!(LLVMDisposeDIBuilder(address as LLVMDIBuilderRef)));
        Ok(Self { address, module: handle, ledger: Mutex::default(), attachment })
    }
}

/// A builder whose module is alive.
#[doc(alias = "Llvm_debuginfo.lldibuilder")]
#[derive(Clone, Copy)]
pub struct DiBuilder {
    state: &'static DiBuilderState,
    pub module: Module,
}

impl DiBuilder {
    pub fn ledger<T>(self, access: impl FnOnce(&mut Ledger) -> T) -> T {
        access(&mut lock(&self.state.ledger))
    }

    /// What LLVM will resolve when it finalizes. It would resolve a temporary node inside too, and lose its uses.
    pub fn unresolved(self) -> impl Iterator<Item = Metadata> {
        let count: usize = query!(llvmrs_ext_unresolved_count(self));
        (0..count).filter_map(move |index| query!(llvmrs_ext_unresolved_node(self, index)))
    }
}

impl FromOCaml for DiBuilder {
    fn from_ocaml(input: Input, call: &mut Call) -> Result<Self> {
        let state: &DiBuilderState = Collected::peek(input);
        state.attachment.context(call)?;
        Ok(Self { state, module: handle::resolve(state.module, call)? })
    }
}

impl Pass<LLVMDIBuilderRef> for DiBuilder {
    fn pass(&self) -> LLVMDIBuilderRef {
        self.state.pointer().cast()
    }
}
