//! Makes and frees an LLJIT, and reports its failures.

use super::{
    code::Held,
    jit_lock::JitLock,
    listeners::{Listeners, Profiler},
};
use crate::{
    guard::{faults::Abandonable, long_call::long_call},
    ocaml::{
        collected::{Collectable, Collected},
        *,
    },
    sys::{redeclared::LLVMOrcLLJITEnableDebugSupport, *},
};
use llvm_sys::{
    error::*,
    orc2::{lljit::*, *},
    target_machine::*,
};
use std::{
    collections::BTreeMap,
    ffi::c_void,
    mem::ManuallyDrop,
    ptr::null_mut,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicPtr, AtomicUsize, Ordering::Relaxed},
    },
};

/// The collector frees only this record: the JIT lives until it is disposed of.
#[ocaml_name("Llvm_orc.Engine.t")]
#[derive(Default)]
pub struct Jit {
    raw: AtomicPtr<LLVMOrcOpaqueLLJIT>,
    dumper: AtomicPtr<LLVMOrcOpaqueDumpObjects>,
    poisoned: AtomicBool,
    /// What ORC reported during this look-up, whose own error only lists the symbols that failed.
    reports: Mutex<Vec<String>>,
    pub(super) held: ManuallyDrop<Mutex<BTreeMap<usize, Held>>>,
    pub(super) removals: AtomicUsize,
    pub(super) lock: JitLock,
}

impl Collectable for Jit {
    const BYTES: usize = size_of::<Self>();
    fn pointer(&self) -> *mut c_void {
        self.raw.load(Relaxed).cast()
    }
}

impl Jit {
    pub(super) fn raw(&self) -> Result<LLVMOrcLLJITRef> {
        ensure!(!self.poisoned.load(Relaxed), Fatal, "the JIT is unusable after a fatal error in LLVM");
        let raw = self.raw.load(Relaxed);
        ensure!(!raw.is_null(), Dead, "the JIT was disposed of");
        Ok(raw)
    }

    pub(super) fn session(&self) -> Result<LLVMOrcExecutionSessionRef> {
        let raw = self.raw()?;
        Ok(query!(LLVMOrcLLJITGetExecutionSession(raw)))
    }

    /// The data that LLVM hands back to this JIT's callbacks.
    pub(super) fn as_data(&self) -> *mut c_void {
        std::ptr::from_ref(self).cast_mut().cast()
    }

    pub(super) fn from_data<'a>(data: *mut c_void) -> &'a Self {
        // SAFETY: LLVM calls back only during a stub, whose argument keeps the record alive.
        unsafe { &*data.cast() }
    }

    /// Runs a step that may compile or link, without the runtime lock.
    pub(super) fn work(&self, step: impl Abandonable<LLVMErrorRef>) -> Result<()> {
        let outcome = long_call(None, step).inspect_err(|_| self.poisoned.store(true, Relaxed))?;
        let mut reports = std::mem::take(&mut *lock(&self.reports));
        let Some(failure) = message(outcome.value) else { return Ok(()) };
        reports.push(failure);
        Err(misuse!(Bad_state, "{}", reports.join("; ")))
    }
}

/// Consumes an error, which is null for success.
fn message(error: LLVMErrorRef) -> Option<String> {
    Bytes::take_error(error).map(|text| String::from_utf8_lossy(&text).trim_end().into())
}

pub(super) fn succeeded(error: LLVMErrorRef) -> Result<()> {
    message(error).map_or(Ok(()), |why| Err(misuse!(Bad_state, "{why}")))
}

extern "C" fn on_error(jit: *mut c_void, error: LLVMErrorRef) {
    lock(&Jit::from_data(jit).reports).extend(message(error));
}

extern "C" fn on_object(jit: *mut c_void, object: *mut LLVMMemoryBufferRef) -> LLVMErrorRef {
    let dumper = Jit::from_data(jit).dumper.load(Relaxed);
    if dumper.is_null() { null_mut() } else { query!(LLVMOrcDumpObjects_CallOperator(dumper, object)) }
}

/// A description of the host that generates code at `level`.
fn host(level: LLVMCodeGenOptLevel) -> Result<LLVMOrcJITTargetMachineBuilderRef> {
    let mut host = null_mut();
    succeeded(query!(LLVMOrcJITTargetMachineBuilderDetectHost(&raw mut host)))?;
    let () = query!(ext::orc_set_level(host, level));
    Ok(host)
}

pub fn create(
    level: LLVMCodeGenOptLevel,
    debug: bool,
    profiler: Option<Profiler>,
    dump_objects: Option<Text>,
) -> Result<Collected<Jit>> {
    let listeners = profiler.map(|profiler| Listeners::new(profiler, debug)).transpose()?;
    let host = host(level)?;
    let builder: LLVMOrcLLJITBuilderRef = query!(LLVMOrcCreateLLJITBuilder());
    let () = query!(LLVMOrcLLJITBuilderSetJITTargetMachineBuilder(builder, host));
    listeners.iter().for_each(|listeners| listeners.attach(builder));
    let (jit, mut raw) = (Arc::new(Jit::default()), null_mut());
    jit.work(|| query!(LLVMOrcCreateLLJIT(&raw mut raw, builder)))?;
    jit.raw.store(raw, Relaxed);
    if let Some(directory) = dump_objects {
        jit.dumper.store(query!(LLVMOrcCreateDumpObjects(directory, c"")), Relaxed);
    }
    // SAFETY: the JIT is alive, and the callbacks expect this data.
    unsafe {
        LLVMOrcExecutionSessionSetErrorReporter(jit.session()?, on_error, jit.as_data());
        LLVMOrcObjectTransformLayerSetTransform(LLVMOrcLLJITGetObjTransformLayer(raw), on_object, jit.as_data());
    }
    if debug
        && listeners.is_none()
        && let Err(error) = jit.work(|| query!(LLVMOrcLLJITEnableDebugSupport(raw)))
    {
        return dispose(&jit).and(Err(error));
    }
    Ok(Collected(jit))
}

pub fn dispose(jit: &Jit) -> Result<()> {
    let raw = jit.raw()?;
    let everything: Vec<_> = lock(&jit.held).keys().rev().copied().collect();
    let removed = jit.remove(&everything);
    // Even an emptied map keeps a node, and the collector never drops this one.
    *lock(&jit.held) = BTreeMap::new();
    jit.raw.store(null_mut(), Relaxed);
    let disposed = succeeded(query!(LLVMOrcDisposeLLJIT(raw)));
    let () = query!(LLVMOrcDisposeDumpObjects(jit.dumper.swap(null_mut(), Relaxed)));
    removed.and(disposed)
}

pub fn is_poisoned(jit: &Jit) -> bool {
    jit.poisoned.load(Relaxed)
}

/// The triple, the data layout and the prefix of symbols.
pub fn describe(jit: &Jit) -> Result<(Bytes, Bytes, Bytes)> {
    let raw = jit.raw()?;
    let prefix = Bytes(Some(prefix(raw) as u8).into_iter().filter(|&byte| byte != 0).collect());
    Ok((query!(LLVMOrcLLJITGetTripleString(raw)), query!(LLVMOrcLLJITGetDataLayoutStr(raw)), prefix))
}

pub(super) fn prefix(jit: LLVMOrcLLJITRef) -> std::ffi::c_char {
    // SAFETY: the callers had the pointer from `Jit::raw`.
    unsafe { LLVMOrcLLJITGetGlobalPrefix(jit) }
}
