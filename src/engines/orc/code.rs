//! Adds code to ORC and removes it. Each piece has a resource tracker of its own.

use super::jit::{Jit, prefix, succeeded};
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
    /// What compiled code points into: a closure, a bigarray or stubs.
    Kept {
        _owner: Box<dyn Send>,
    },
}

impl Jit {
    /// Keeps `owner`, which must have a size, until the resource that this returns is removed.
    pub fn keep<T: Send + 'static>(&self, owner: Box<T>) -> usize {
        let address = &raw const *owner as usize;
        lock(&self.held).insert(address, Held::Kept { _owner: owner });
        address
    }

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

/// Reads IR of our own making, as bitcode or text, into a context that ORC owns. A user's comes as an object file.
pub fn add_ir(jit: &Jit, dylib: Text, ir: Bytes) -> Result<usize> {
    let raw = jit.raw()?;
    // SAFETY: the thread-safe context owns the context, and the thread-safe module owns the module and shares that.
    jit.track(&dylib, |tracker| unsafe {
        let (context, buffer, mut module, mut problem) = (LLVMContextCreate(), buffer(&ir), null_mut(), null_mut());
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

/// The name that each global symbol has in IR, whether it is defined, and whether it is weak.
pub type Symbols = List<(Bytes, bool, bool)>;

/// Runs `read` with the triple, and the data and the function with which it reports symbols.
fn symbols(jit: &Jit, read: impl Fn(*const c_char, *mut c_void, SymbolReport) -> LLVMErrorRef) -> Result<Symbols> {
    extern "C" fn report(symbols: *mut c_void, name: *const c_char, length: usize, defined: bool, weak: bool) {
        // SAFETY: the list below, and a name with its length.
        unsafe { (*symbols.cast::<Symbols>()).0.push((Bytes::copy(name, length), defined, weak)) }
    }
    let (raw, mut symbols): (_, Symbols) = (jit.raw()?, List(vec![]));
    let (triple, data) = (query!(LLVMOrcLLJITGetTripleString(raw)), (&raw mut symbols).cast());
    jit.work(|| read(triple, data, report))?;
    for (name, ..) in &mut symbols.0 {
        match prefix(raw) as u8 {
            0 => {}
            prefix if name.first() == Some(&prefix) => _ = name.0.remove(0),
            // This byte keeps LLVM from adding the prefix.
            _ => name.0.insert(0, 1),
        }
    }
    Ok(symbols)
}

pub fn object_symbols(jit: &Jit, object: Bytes) -> Result<Symbols> {
    symbols(jit, |triple, data, report| query!(ext::orc_object_symbols(object, object.len(), triple, data, report)))
}

pub fn assembly_symbols(jit: &Jit, text: Bytes) -> Result<Symbols> {
    symbols(jit, |triple, data, report| {
        let () = query!(ext::orc_assembly_symbols(text, text.len(), triple, data, report));
        null_mut()
    })
}
