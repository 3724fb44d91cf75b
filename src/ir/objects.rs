//! Modules, metadata, attributes and debug records.

use crate::{
    prelude::*,
    runtime::{
        context::{self, Number},
        ffi::filled,
        handle::Handled,
        table::{self, Class, Handle},
        watch,
    },
};
use std::iter::successors;

object! {
    #[doc(alias = "Llvm.llmodule")]
    pub struct Module(LLVMModule);
}

impl Handled for Module {
    const CLASS: Class = Class::Module;
    const NOUN: &str = "module";
    const FATE: &str = "was disposed, or consumed by a link or a JIT";

    fn own_context(self) -> Option<Context> {
        Some(self.context())
    }

    fn first_exposed(self, _: Handle, context: Number) {
        context::state(context, |state| state.modules.insert(self, None));
    }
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

    /// Records that something such as "an execution engine" owns the module, or that the user does again.
    pub fn set_owner(self, owner: Option<&'static str>) {
        self.context().state(|state| state.modules.insert(self, owner));
    }

    pub fn ensure_disposable(self) -> Result<()> {
        match self.context().state(|state| state.modules.get(&self).copied().flatten()) {
            Some(owner) => Err(misuse!(Bad_state, "this module belongs to {owner}")),
            None => Ok(()),
        }
    }

    /// Kills the module's own handle, before it is freed.
    pub fn retire(self) {
        self.context().state(|state| state.modules.remove(&self));
        table::retire(self.address());
    }
}

unsafe extern "C" {
    /// Null for a string, which does not know its context.
    fn llvmrs_ext_metadata_context(metadata: LLVMMetadataRef) -> LLVMContextRef;
    fn llvmrs_ext_record_context(record: LLVMDbgRecordRef) -> LLVMContextRef;
}

object! {
    #[doc(alias = "Llvm.llmetadata")]
    pub struct Metadata(LLVMOpaqueMetadata);
}

impl Handled for Metadata {
    const CLASS: Class = Class::Metadata;
    const NOUN: &str = "metadata";
    const FATE: &str = "was replaced or deleted";

    fn own_context(self) -> Option<Context> {
        query!(llvmrs_ext_metadata_context(self))
    }

    fn first_exposed(self, handle: Handle, context: Number) {
        watch::track(self, handle, context)
    }

    fn catch_up(address: usize, context: Number) {
        watch::catch_up(address, context)
    }
}

object! {
    #[doc(alias = "Llvm.llattribute")]
    pub struct Attribute(LLVMOpaqueAttributeRef);
}

impl Handled for Attribute {
    const CLASS: Class = Class::Attribute;
    const NOUN: &str = "attribute";
    fn own_context(self) -> Option<Context> {
        None
    }
}

object! {
    #[doc(alias = "Llvm.lldbgrecord")]
    pub struct DbgRecord(LLVMOpaqueDbgRecord);
}

impl Handled for DbgRecord {
    const CLASS: Class = Class::DbgRecord;
    const NOUN: &str = "debug record";
    const FATE: &str = "was deleted";

    fn own_context(self) -> Option<Context> {
        query!(llvmrs_ext_record_context(self))
    }

    fn first_exposed(self, _: Handle, context: Number) {
        if context != context::NONE {
            context::state(context, |state| state.has_records = true)
        }
    }
}

/// A kind of attached metadata, numbered by its context.
#[doc(alias = "Llvm.llmdkind")]
pub type MdKind = u32;

/// The number of an attribute's name.
#[doc(alias = "Llvm.llattrkind")]
pub type AttrKind = u32;
