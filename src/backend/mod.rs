//! The objects behind the libraries that compile IR, and what those libraries share.
//!
//! Each library has an exception of its own, so a function here that can fail takes the name of the one to raise.

pub mod engine;
pub mod layout;
pub mod machine;
pub mod output;
pub mod reading;
pub mod target;

use crate::prelude::*;
use std::ffi::CStr;

/// The name under which a library registered its exception.
pub type Exception = &'static CStr;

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
