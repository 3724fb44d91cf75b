//! A value as a linker sees it.

use crate::{ir::*, ocaml::*, sys::*};

impl Value {
    pub fn name(self) -> Bytes {
        Bytes::sized(|length| query!(LLVMGetValueName2(self, length)))
    }

    /// Whether this global is defined, and its definition goes into an object file.
    pub fn is_emitted(self) -> bool {
        let is_declaration: bool = query!(LLVMIsDeclaration(self));
        !is_declaration && self.linkage() != LLVMLinkage::LLVMAvailableExternallyLinkage
    }

    pub fn linkage(self) -> LLVMLinkage {
        // SAFETY: the callers pass a global.
        unsafe { LLVMGetLinkage(self.raw()) }
    }
}
