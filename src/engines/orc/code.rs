//! Handing code to ORC, each piece under a resource tracker of its own, and removing it.

use super::{
    calls::Callback,
    jit::{Jit, prefix, succeeded},
};
use crate::{ocaml::*, sys::*};
use llvm_sys::{
    error::LLVMErrorRef,
    ir_reader::LLVMParseIRInContext2,
    orc2::{lljit::*, *},
};
use std::{
    ffi::{c_char, c_void},
    ptr::null_mut,
};

type SymbolReport = unsafe extern "C" fn(*mut c_void, *const c_char, usize, bool, bool);

/// What a JIT frees on removal. OCaml knows it by its address.
pub enum Held {
    Tracker,
    Closure { _kept: Box<Callback> },
}

impl Jit {
    fn track(&self, dylib: &Text, add: impl FnOnce(LLVMOrcResourceTrackerRef) -> LLVMErrorRef) -> Result<usize> {
        let dylib = self.dylib(dylib)?;
        let tracker: LLVMOrcResourceTrackerRef = query!(LLVMOrcJITDylibCreateResourceTracker(dylib));
        lock(&self.held).insert(tracker as usize, Held::Tracker);
        match self.work(|| add(tracker)) {
            Ok(()) => Ok(tracker as usize),
            Err(error) => self.remove(&[tracker as usize]).and(Err(error)),
        }
    }

    pub fn remove(&self, resources: &[usize]) -> Result<()> {
        let (session, mut outcome) = (self.session()?, Ok(()));
        for address in resources {
            if let Some(Held::Tracker) = lock(&self.held).remove(address) {
                let tracker = *address as LLVMOrcResourceTrackerRef;
                outcome = outcome.and(succeeded(query!(LLVMOrcResourceTrackerRemove(tracker))));
                let () = query!(LLVMOrcReleaseResourceTracker(tracker));
            }
        }
        self.sweep_names(session);
        outcome
    }

    /// ORC keeps the names of removed symbols until it is asked to go through all of them.
    fn sweep_names(&self, session: LLVMOrcExecutionSessionRef) {
        const REMOVALS_BETWEEN_SWEEPS: usize = 64;
        if self.removals.fetch_add(1, std::sync::atomic::Ordering::Relaxed).is_multiple_of(REMOVALS_BETWEEN_SWEEPS) {
            let names: LLVMOrcSymbolStringPoolRef = query!(LLVMOrcExecutionSessionGetSymbolStringPool(session));
            query!(LLVMOrcSymbolStringPoolClearDeadEntries(names))
        }
    }
}

fn buffer(bytes: &Bytes) -> LLVMMemoryBufferRef {
    query!(LLVMCreateMemoryBufferWithMemoryRangeCopy(*bytes, bytes.len(), c"jit"))
}

extern "C" fn on_diagnostic(info: LLVMDiagnosticInfoRef, jit: *mut c_void) {
    // SAFETY: LLVM passes a live diagnostic.
    if unsafe { LLVMGetDiagInfoSeverity(info) } == LLVMDiagnosticSeverity::LLVMDSError {
        let text: Bytes = query!(LLVMGetDiagInfoDescription(info));
        lock(&Jit::from_data(jit).code_errors).push(String::from_utf8_lossy(text.trim_ascii_end()).into());
    }
}

/// Reads valid IR, as bitcode or text, into a context that ORC owns.
pub fn add_ir(jit: &Jit, dylib: Text, ir: Bytes) -> Result<usize> {
    let raw = jit.raw()?;
    // SAFETY: the thread-safe context owns the context, and the thread-safe module owns the module and shares that.
    jit.track(&dylib, |tracker| unsafe {
        let (context, buffer, mut module, mut problem) = (LLVMContextCreate(), buffer(&ir), null_mut(), null_mut());
        LLVMContextSetDiagnosticHandler(context, Some(on_diagnostic), jit.as_data());
        let shared = LLVMOrcCreateNewThreadSafeContextFromLLVMContext(context);
        let error = if LLVMParseIRInContext2(context, buffer, &mut module, &mut problem) == 0 {
            LLVMOrcLLJITAddLLVMIRModuleWithRT(raw, tracker, LLVMOrcCreateNewThreadSafeModule(module, shared))
        } else {
            llvm_sys::error::LLVMCreateStringError(problem)
        };
        LLVMDisposeMessage(problem);
        LLVMDisposeMemoryBuffer(buffer);
        LLVMOrcDisposeThreadSafeContext(shared);
        error
    })
}

pub fn add_object(jit: &Jit, dylib: Text, object: Bytes) -> Result<usize> {
    let raw = jit.raw()?;
    jit.track(&dylib, |tracker| query!(LLVMOrcLLJITAddObjectFileWithRT(raw, tracker, buffer(&object))))
}

pub fn add_address(jit: &Jit, dylib: Text, name: Text, address: Int64) -> Result<usize> {
    let raw = jit.raw()?;
    let exported = LLVMJITSymbolGenericFlags::LLVMJITSymbolGenericFlagsExported as u8;
    jit.track(&dylib, |tracker| {
        let flags = LLVMJITSymbolFlags { GenericFlags: exported, TargetFlags: 0 };
        let mut symbol = LLVMOrcCSymbolMapPair {
            Name: query!(LLVMOrcLLJITMangleAndIntern(raw, name)),
            Sym: LLVMJITEvaluatedSymbol { Address: address.0 as u64, Flags: flags },
        };
        let unit: LLVMOrcMaterializationUnitRef = query!(LLVMOrcAbsoluteSymbols(&raw mut symbol, 1));
        query!(ext::orc_define(tracker, unit))
    })
}

/// The name of each global symbol, whether the object defines it, and whether it is weak.
pub fn object_symbols(jit: &Jit, object: Bytes) -> Result<List<(Bytes, bool, bool)>> {
    type Symbols = Vec<(Bytes, bool, bool)>;
    extern "C" fn report(symbols: *mut c_void, name: *const c_char, length: usize, defined: bool, weak: bool) {
        // SAFETY: the vector below, and a name with its length.
        unsafe { (*symbols.cast::<Symbols>()).push((Bytes::copy(name, length), defined, weak)) }
    }
    let (raw, mut symbols) = (jit.raw()?, Symbols::new());
    let (data, report): (*mut c_void, SymbolReport) = ((&raw mut symbols).cast(), report);
    let triple: *const c_char = query!(LLVMOrcLLJITGetTripleString(raw));
    jit.work(|| query!(ext::orc_object_symbols(object, object.len(), triple, data, report)))?;
    for (name, ..) in symbols.iter_mut().filter(|(name, ..)| name.first() == Some(&(prefix(raw) as u8))) {
        name.0.remove(0);
    }
    Ok(List(symbols))
}
