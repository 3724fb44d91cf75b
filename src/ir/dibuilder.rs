//! The builder of debug information, with what we must know of it to keep `finalize` safe.

use crate::{
    prelude::*,
    runtime::{
        attachment::Attachment,
        collected::{Collectable, Collected},
        ffi::Pass,
        handle, lock,
        table::Handle,
        watch::Followed,
    },
};
use llvm_sys::debuginfo::{LLVMCreateDIBuilder, LLVMDisposeDIBuilder};
use std::{
    collections::HashSet,
    ffi::c_void,
    sync::{Arc, Mutex},
};

#[derive(Default)]
pub struct Ledger {
    pub has_unit: bool,
    /// What LLVM will resolve when it finalizes, and must not find temporary.
    pub unresolved: Vec<Followed>,
    pub macro_files: HashSet<Metadata>,
    /// Finalizing frees the macro files, and LLVM's builder goes on pointing at them.
    pub has_freed_macro_files: bool,
}

#[doc(alias = "Llvm_debuginfo.lldibuilder")]
pub struct DiBuilderState {
    address: usize,
    module: Handle,
    ledger: Arc<Mutex<Ledger>>,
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
        let (address, ledger) = (raw as usize, Arc::<Mutex<Ledger>>::default());
        let kept = ledger.clone();
        let attachment = module.context().attach(move || {
            *lock(&kept) = Ledger::default();
            query!(LLVMDisposeDIBuilder(address as LLVMDIBuilderRef))
        });
        Ok(Self { address, module: handle, ledger, attachment })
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

    /// For the nodes that LLVM's builder remembers while they are unresolved: composite types and subprograms.
    pub fn remembers(self, node: Metadata) -> Metadata {
        if node.is_unresolved() {
            self.ledger(|ledger| ledger.unresolved.push(Followed::new(node)));
        }
        node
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
