//! Contexts, modules, metadata, attributes and debug records.

use crate::{
    ir::*,
    ocaml::{blocks::filled, *},
    sys::*,
};
use std::iter::successors;

object! {
    #[ocaml_name("Llvm.llcontext")]
    pub struct Context(LLVMContext);
}

object! {
    #[ocaml_name("Llvm.llmodule")]
    pub struct Module(LLVMModule);
}

impl Module {
    pub fn context(self) -> Context {
        query!(LLVMGetModuleContext(self))
    }

    pub fn functions(self) -> impl Iterator<Item = Function> {
        successors(query!(LLVMGetFirstFunction(self)), |function: &Function| query!(LLVMGetNextFunction(*function)))
    }

    /// Functions, variables, aliases and ifuncs.
    pub fn globals(self) -> impl Iterator<Item = Global> {
        type First = unsafe extern "C" fn(LLVMModuleRef) -> LLVMValueRef;
        type Next = unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef;
        let lists: [(First, Next); 4] = [
            (LLVMGetFirstFunction, LLVMGetNextFunction),
            (LLVMGetFirstGlobal, LLVMGetNextGlobal),
            (LLVMGetFirstGlobalAlias, LLVMGetNextGlobalAlias),
            (LLVMGetFirstGlobalIFunc, LLVMGetNextGlobalIFunc),
        ];
        let walk = move |(first, next): (First, Next)| {
            successors(query!(first(self)), move |global: &Global| query!(next(*global)))
        };
        lists.into_iter().flat_map(walk)
    }

    /// The nodes of a named list, each as a value.
    pub fn named_metadata<Node: Object<Raw = LLVMValue>>(self, name: Text) -> Array<Node> {
        let count = query!(LLVMGetNamedMetadataNumOperands(self, name));
        filled(count, |nodes| query!(LLVMGetNamedMetadataOperands(self, name, nodes)))
    }
}

object! {
    #[ocaml_name("Llvm.llmetadata")]
    pub struct Metadata(LLVMOpaqueMetadata);
}

object! {
    #[ocaml_name("Llvm.llattribute")]
    pub struct Attribute(LLVMOpaqueAttributeRef);
}

object! {
    #[ocaml_name("Llvm.lldbgrecord")]
    pub struct DbgRecord(LLVMOpaqueDbgRecord);
}

/// A kind of attached metadata, numbered by its context.
#[ocaml_name("Llvm.llmdkind")]
pub type MdKind = u32;

/// The number of an attribute's name.
#[ocaml_name("Llvm.llattrkind")]
pub type AttrKind = u32;
