//! How a message shows a value, a type or metadata.

use crate::{prelude::*, runtime::printer};
use std::{ffi::c_char, fmt};

unsafe extern "C" {
    fn llvmrs_ext_print_metadata(metadata: LLVMMetadataRef) -> *mut c_char;
    fn llvmrs_ext_type_is_brief(ty: LLVMTypeRef) -> bool;
    fn llvmrs_ext_value_is_brief(value: LLVMValueRef) -> bool;
    fn llvmrs_ext_metadata_is_brief(metadata: LLVMMetadataRef) -> bool;
}

fn shown(is_brief: bool, print: impl FnOnce() -> Bytes) -> String {
    if is_brief { with_room(print).to_string() } else { "(too large to show)".into() }
}

impl Value {
    /// An instruction's whole line, a global's name, or any other value as an operand.
    #[cold]
    pub fn line(self) -> String {
        shown(query!(llvmrs_ext_value_is_brief(self)), || match self.op() {
            Some(_) => printer::print_afresh(self),
            None => printer::print_operand(self, !self.is_global()),
        })
    }
}

/// As an operand, with its type: `i32 %x`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let as_operand = || shown(query!(llvmrs_ext_value_is_brief(*self)), || printer::print_operand(*self, true));
        if self.ty().is_void() { self.line() } else { as_operand() }.fmt(f)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        shown(query!(llvmrs_ext_type_is_brief(*self)), || query!(LLVMPrintTypeToString(*self))).fmt(f)
    }
}

impl fmt::Display for Metadata {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        shown(query!(llvmrs_ext_metadata_is_brief(*self)), || query!(llvmrs_ext_print_metadata(*self))).fmt(f)
    }
}

impl Culprit for Value {
    fn describe(self) -> String {
        let noun = match self.id() {
            ValueId::Function => "a function",
            ValueId::GlobalVariable => "a global variable",
            ValueId::GlobalAlias => "an alias",
            ValueId::GlobalIFunc => "an ifunc",
            ValueId::Argument => "a parameter",
            ValueId::BasicBlock => "a block",
            ValueId::MetadataAsValue => "metadata",
            ValueId::InlineAsm => "inline assembly",
            ValueId::Instruction => "an instruction",
            _ => "a constant",
        };
        format!("{noun}: {}", self.line())
    }
}

impl Culprit for Type {
    fn describe(self) -> String {
        self.to_string()
    }
}

impl Culprit for Metadata {
    fn describe(self) -> String {
        self.to_string()
    }
}
