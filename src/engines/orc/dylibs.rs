//! ORC's dylibs, which OCaml knows by name, and looking symbols up in them.

use super::jit::{Jit, prefix, succeeded};
use crate::{ocaml::*, sys::*};
use llvm_sys::{
    error::LLVMErrorRef,
    orc2::{LLVMOrcJITDylibLookupFlags::*, lljit::*, *},
};
use std::{ffi::c_void, ptr::null_mut};

impl Jit {
    fn find_dylib(&self, name: &Text) -> Result<LLVMOrcJITDylibRef> {
        let session = self.session()?;
        Ok(query!(LLVMOrcExecutionSessionGetJITDylibByName(session, *name)))
    }

    pub(super) fn dylib(&self, name: &Text) -> Result<LLVMOrcJITDylibRef> {
        let dylib = self.find_dylib(name)?;
        ensure!(!dylib.is_null(), Bad_state, "there is no dylib \"{name}\"");
        Ok(dylib)
    }

    fn dylibs(&self, names: &[Text]) -> Result<Vec<LLVMOrcJITDylibRef>> {
        ensure!(!names.is_empty(), Out_of_range, "a search needs a dylib");
        names.iter().map(|name| self.dylib(name)).collect()
    }

    fn session_without(&self, name: &Text) -> Result<LLVMOrcExecutionSessionRef> {
        ensure!(self.find_dylib(name)?.is_null(), Bad_state, "there is already a dylib \"{name}\"");
        self.session()
    }

    /// A dylib whose symbols all come from the generator that `create` stores.
    fn add_generated(
        &self,
        name: &Text,
        create: impl FnOnce(*mut LLVMOrcDefinitionGeneratorRef, LLVMOrcLLJITRef) -> LLVMErrorRef,
    ) -> Result<()> {
        let (session, mut generator) = (self.session_without(name)?, null_mut());
        succeeded(create(&raw mut generator, self.raw()?))?;
        let dylib: LLVMOrcJITDylibRef = query!(LLVMOrcExecutionSessionCreateBareJITDylib(session, *name));
        Ok(query!(LLVMOrcJITDylibAddGenerator(dylib, generator)))
    }
}

pub fn create_dylib(jit: &Jit, name: Text) -> Result<()> {
    let (session, mut dylib): (_, LLVMOrcJITDylibRef) = (jit.session_without(&name)?, null_mut());
    succeeded(query!(LLVMOrcExecutionSessionCreateJITDylib(session, &raw mut dylib, name)))
}

pub fn add_process(jit: &Jit, name: Text) -> Result<()> {
    // SAFETY: there is no filter, so it needs no data.
    jit.add_generated(&name, |result, jit| unsafe {
        LLVMOrcCreateDynamicLibrarySearchGeneratorForProcess(result, prefix(jit), None, null_mut())
    })
}

pub fn add_shared_library(jit: &Jit, name: Text, path: Text) -> Result<()> {
    // SAFETY: as in `add_process`.
    jit.add_generated(&name, |result, jit| unsafe {
        LLVMOrcCreateDynamicLibrarySearchGeneratorForPath(result, path.0.as_ptr(), prefix(jit), None, null_mut())
    })
}

pub fn add_static_library(jit: &Jit, name: Text, path: Text) -> Result<()> {
    jit.add_generated(&name, |result, jit| {
        let linker: LLVMOrcObjectLayerRef = query!(LLVMOrcLLJITGetObjLinkingLayer(jit));
        query!(ext::static_library_generator(result, linker, path))
    })
}

/// Makes code in the first dylib link against all of them.
pub fn set_search_order(jit: &Jit, order: Array<Text>) -> Result<()> {
    let dylibs = jit.dylibs(&order)?;
    Ok(query!(ext::orc_set_search_order(dylibs.as_ptr().cast_mut(), dylibs.len())))
}

extern "C" fn on_found(error: LLVMErrorRef, symbols: LLVMOrcCSymbolMapPairs, count: usize, answer: *mut c_void) {
    // SAFETY: `answer` is the one in `lookup`, which is still waiting: this JIT has no threads of its own.
    unsafe { *answer.cast() = (error, if count == 0 { 0 } else { (*symbols).Sym.Address }) }
}

/// Compiles and links `name`. Its address is 0 if no dylib has it. Hidden symbols count in the first dylib only.
pub fn lookup(jit: &Jit, order: Array<Text>, name: Text) -> Result<Int64> {
    let (raw, session) = (jit.raw()?, jit.session()?);
    let element = |(index, dylib)| LLVMOrcCJITDylibSearchOrderElement {
        JD: dylib,
        JDLookupFlags: match index {
            0 => LLVMOrcJITDylibLookupFlagsMatchAllSymbols,
            _ => LLVMOrcJITDylibLookupFlagsMatchExportedSymbolsOnly,
        },
    };
    let mut order: Vec<_> = jit.dylibs(&order)?.into_iter().enumerate().map(element).collect();
    let mut answer: (LLVMErrorRef, u64) = (null_mut(), 0);
    // SAFETY: the arrays outlive the call, which takes over the reference to the name.
    jit.work(|| unsafe {
        let mut wanted = LLVMOrcCLookupSetElement {
            Name: LLVMOrcLLJITMangleAndIntern(raw, name.0.as_ptr()),
            LookupFlags: LLVMOrcSymbolLookupFlags::LLVMOrcSymbolLookupFlagsWeaklyReferencedSymbol,
        };
        let (kind, data) = (LLVMOrcLookupKind::LLVMOrcLookupKindStatic, (&raw mut answer).cast());
        LLVMOrcExecutionSessionLookup(session, kind, order.as_mut_ptr(), order.len(), &mut wanted, 1, on_found, data);
        answer.0
    })?;
    Ok(Int64(answer.1 as i64))
}
