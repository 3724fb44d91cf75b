//! Data layouts, which belong to no context but remember the structs that they have measured.

use crate::{
    ir::*,
    lifetime::{context::Number, handle, table::Handle},
    ocaml::{
        collected::{Collectable, Collected},
        *,
    },
    sys::*,
};
use llvm_sys::target::*;
use std::{ffi::c_void, sync::Mutex};

struct TargetData(LLVMTargetDataRef);

// SAFETY: only measuring a struct changes one, and `DataLayout` does that under a lock.
unsafe impl Send for TargetData {}
// SAFETY: as above.
unsafe impl Sync for TargetData {}

impl TargetData {
    fn copy_of(original: LLVMTargetDataRef) -> Self {
        let text: *mut _ = query!(LLVMCopyStringRepOfTargetData(original));
        let copy = Self(query!(LLVMCreateTargetData(text.cast_const())));
        let () = query!(LLVMDisposeMessage(text));
        copy
    }
}

impl Drop for TargetData {
    fn drop(&mut self) {
        query!(LLVMDisposeTargetData(self.0))
    }
}

#[ocaml_name("Llvm_target.DataLayout.t")]
pub struct DataLayout {
    data: TargetData,
    /// A copy for the types of one context. LLVM remembers structs by address, which a later context may reuse.
    measuring: Mutex<Option<((Handle, Number), TargetData)>>,
}

impl Collectable for DataLayout {
    const BYTES: usize = 2048;
    fn pointer(&self) -> *mut c_void {
        self.data.0.cast()
    }
}

impl DataLayout {
    pub fn adopt(raw: LLVMTargetDataRef) -> Collected<Self> {
        Self::of(TargetData(raw))
    }

    pub fn copy_of(original: LLVMTargetDataRef) -> Collected<Self> {
        Self::of(TargetData::copy_of(original))
    }

    fn of(data: TargetData) -> Collected<Self> {
        Collected::new(Self { data, measuring: Mutex::default() })
    }

    /// For questions that involve no type.
    pub fn raw(&self) -> LLVMTargetDataRef {
        self.data.0
    }

    /// Lets `ask` measure types of `context`.
    pub fn measure<T>(&self, context: Context, ask: impl FnOnce(LLVMTargetDataRef) -> T) -> Result<T> {
        let identity = (handle::expose(context, &Call::default())?, context.number());
        let mut measuring = lock(&self.measuring);
        measuring.take_if(|(measured, _)| *measured != identity);
        Ok(on_large_stack(|| ask(measuring.get_or_insert_with(|| (identity, TargetData::copy_of(self.raw()))).1.0)))
    }
}
