//! Compiles IR to an object file. It works on LLVM's own objects, with no lock of a JIT or of OCaml.

use super::{
    cache::Cache,
    runtime,
    symbols::{BODY, HIDDEN, POLL, POLL_WORD, succeeded},
};
use crate::{
    checks::codegen::compilable,
    engines::{
        gc_roots,
        machine::{Choices, Machine},
        passes::{PassOptions, without_fixpoint_checks},
        target::Target,
    },
    guard::faults::{Abandonable, fatal_error, guarded},
    ir::*,
    lifetime::{
        buffer::Buffer,
        diagnostics::{self, Severity},
    },
    ocaml::{call::panicked, collected::Collected, *},
    sys::*,
};
use llvm_sys::{
    ir_reader::LLVMParseIRInContext2, target::*, target_machine::*,
    transforms::pass_builder::LLVMPassBuilderOptionsSetSLPVectorization,
};
use std::{
    ffi::c_void,
    ptr::null_mut,
    sync::{Arc, Mutex, OnceLock, PoisonError, RwLock},
};

/// More than a function of libc commonly takes.
pub const STACK_FOR_LIBRARIES: usize = 32 << 10;

/// Held for reading while LLVM compiles, so that `fork` can wait until none of LLVM's own locks is taken.
pub(super) static COMPILING: RwLock<()> = RwLock::new(());
/// Setting a machine up costs as much as compiling a small module, so all JITs share the idle ones.
pub(super) static IDLE: Mutex<Vec<(LLVMCodeGenOptLevel, Collected<Machine>)>> = Mutex::new(Vec::new());

pub struct Host {
    pub triple: Text,
    pub layout: Bytes,
    cpu: Text,
    features: Text,
}

pub fn host() -> Result<&'static Host> {
    static HOST: OnceLock<Host> = OnceLock::new();
    if let Some(host) = HOST.get() {
        return Ok(host);
    }
    let [triple, cpu, features] = [ext::orc_triple, LLVMGetHostCPUName, LLVMGetHostCPUFeatures]
        .map(|get| Text::up_to_nul(&Bytes::take(query!(get()))));
    let host = Host { triple, layout: Bytes::default(), cpu, features };
    let machine = host.machine(LLVMCodeGenOptLevel::LLVMCodeGenLevelDefault)?;
    let sizes: LLVMTargetDataRef = query!(LLVMCreateTargetDataLayout(machine.raw));
    let layout = query!(LLVMCopyStringRepOfTargetData(sizes));
    let () = query!(LLVMDisposeTargetData(sizes));
    Ok(HOST.get_or_init(|| Host { layout, ..host }))
}

impl Host {
    pub fn machine(&self, level: LLVMCodeGenOptLevel) -> Result<Collected<Machine>> {
        let (cpu, features, error) = (self.cpu.clone(), self.features.clone(), c"Llvm.Failure");
        let (reloc_mode, code_model) = (LLVMRelocMode::LLVMRelocPIC, LLVMCodeModel::LLVMCodeModelSmall);
        let choices = Choices { cpu, features, level, reloc_mode, code_model, ..Choices::default() };
        let machine = Machine::new(Target::for_triple(&self.triple, error)?, &self.triple, &choices, error)?;
        let () = query!(ext::orc_set_up_machine(machine.raw));
        Ok(machine)
    }
}

/// Runs a step of LLVM's. A fatal error costs only what that step had made.
pub fn guard_quietly<T: Copy>(step: impl Abandonable<T>) -> Result<T> {
    guarded(step).map_err(|reason| misuse!(Fatal, "fatal error in LLVM: {reason}"))?.map_err(panicked)
}

/// For a step outside every lock, where the user's handler can hear of a fatal error.
fn guard<T: Copy>(step: impl Abandonable<T>) -> Result<T> {
    match outside_fork(|| guarded(step)) {
        Ok(result) => result.map_err(panicked),
        Err(reason) if runtime::knows_thread() => runtime::visiting(|| Err(fatal_error(&reason))),
        Err(reason) => Err(misuse!(Fatal, "fatal error in LLVM: {reason}")),
    }
}

fn outside_fork<T>(body: impl FnOnce() -> T) -> T {
    let _compiling = COMPILING.read().unwrap_or_else(PoisonError::into_inner);
    body()
}

/// A module's IR, or some of the globals of another, which are extracted when they are first needed.
pub struct Ir {
    bytes: OnceLock<Bytes>,
    origin: Option<(Arc<Ir>, Vec<Text>)>,
}

impl Ir {
    pub fn whole(bytes: Bytes) -> Arc<Self> {
        Arc::new(Self { bytes: bytes.into(), origin: None })
    }

    /// The IR of each group of globals. Extracting takes time for every symbol of the source, so it goes in steps
    /// through smaller and smaller modules, and compiling all the groups is not quadratic.
    pub fn split(self: Arc<Self>, groups: &[Vec<Text>]) -> Vec<Arc<Self>> {
        const BRANCHES: usize = 32;
        if groups.len() <= 1 {
            return vec![self];
        }
        let branch = |some: &[Vec<Text>]| {
            Arc::new(Self { bytes: OnceLock::new(), origin: Some((self.clone(), some.concat())) }).split(some)
        };
        groups.chunks(groups.len().div_ceil(BRANCHES)).flat_map(branch).collect()
    }

    pub fn bytes(&self) -> Result<&Bytes> {
        if let (None, Some((source, names))) = (self.bytes.get(), &self.origin) {
            let (source, names): (_, Vec<_>) = (source.bytes()?, names.iter().map(|name| name.0.as_ptr()).collect());
            let mut part = null_mut();
            let (place, names) = (&raw mut part, &*names);
            succeeded(guard(|| {
                query!(ext::orc_extract(source.as_ptr(), source.len(), names.as_ptr(), names.len(), place))
            })?)?;
            let _ = self.bytes.set(Bytes(Buffer(part).contents().into()));
        }
        Ok(self.bytes.get().expect("it is whole, or was extracted"))
    }
}

/// With the IR, all that decides a module's code.
#[derive(Clone)]
pub struct Recipe {
    pub level: LLVMCodeGenOptLevel,
    pub pipeline: Text,
    pub polls: bool,
    /// The functions that have a stub.
    pub bodies: Vec<Text>,
    /// Whether those stubs can lead elsewhere, so that the pipeline must not look through them.
    pub is_replaceable: bool,
}

extern "C" fn on_diagnostic(info: LLVMDiagnosticInfoRef, errors: *mut c_void) {
    let (severity, text): (Result<Severity>, Bytes) =
        (query!(LLVMGetDiagInfoSeverity(info)), query!(LLVMGetDiagInfoDescription(info)));
    match severity.unwrap_or(Severity::Note) {
        // SAFETY: the list that `generate` gave.
        Severity::Error => unsafe { (*errors.cast::<Vec<Bytes>>()).push(text) },
        severity => diagnostics::report(severity, &text),
    }
}

impl Recipe {
    pub fn compile(&self, ir: &Bytes, cache: Option<&Cache>) -> Result<std::result::Result<Bytes, String>> {
        let Some(cache) = cache else { return self.with_machine(ir) };
        let (host, choices) = (host()?, [self.level as u8, self.polls.into(), self.is_replaceable.into()]);
        let mut key: Vec<&[u8]> = vec![ir, &choices, &self.pipeline, &host.triple, &host.cpu, &host.features];
        key.extend(self.bodies.iter().map(|name| &**name));
        if let Some(object) = outside_fork(|| cache.find(&key)) {
            return Ok(Ok(object));
        }
        Ok(self.with_machine(ir)?.inspect(|object| outside_fork(|| cache.store(&key, object))))
    }

    /// The inner error is LLVM's complaint. After a fatal error, the machine and the context are left as they are.
    fn with_machine(&self, ir: &Bytes) -> Result<std::result::Result<Bytes, String>> {
        let idle = lock(&IDLE).extract_if(.., |(level, _)| *level == self.level).next();
        let machine = idle.map_or_else(|| host()?.machine(self.level), |(_, machine)| Ok(machine))?;
        let (machine, mut errors) = (std::mem::ManuallyDrop::new(machine), Vec::<Bytes>::new());
        let context: LLVMContextRef = guard(|| query!(LLVMContextCreate()))?;
        let handler = on_diagnostic as unsafe extern "C" fn(_, _);
        let () = query!(ext::on_diagnostic(context, handler, (&raw mut errors).cast::<c_void>()));
        let outcome = self.generate(ir, context, machine.raw)?;
        guard::<()>(|| query!(LLVMContextDispose(context)))?;
        lock(&IDLE).push((self.level, std::mem::ManuallyDrop::into_inner(machine)));
        let errors: Vec<_> = errors.iter().map(|text| String::from_utf8_lossy(text.trim_ascii_end())).collect();
        Ok(if errors.is_empty() { outcome } else { Err(errors.join("\n")) })
    }

    fn rename_bodies(&self, module: Module) -> Result<()> {
        guard(|| {
            self.bodies.iter().for_each(|name| query!(ext::orc_rename_body(module, *name, BODY, self.is_replaceable)))
        })
    }

    fn generate(
        &self,
        ir: &Bytes,
        context: LLVMContextRef,
        machine: LLVMTargetMachineRef,
    ) -> Result<std::result::Result<Bytes, String>> {
        let (mut module, mut object, mut message) = (null_mut(), null_mut(), null_mut());
        let (module_place, object_place, message_place) = (&raw mut module, &raw mut object, &raw mut message);
        let complaint = |text: Bytes| Ok(Err(String::from_utf8_lossy(&text).into_owned()));
        let buffer = Buffer::copy_of(ir, &Text::default());
        if guard(|| query!(LLVMParseIRInContext2(context, buffer.0, module_place, message_place)))? {
            return complaint(Bytes::take(message));
        }
        let module: Module = ffi::Receive::receive(module);
        if self.is_replaceable {
            self.rename_bodies(module)?;
        }
        if !self.pipeline.is_empty() {
            let (pipeline, options) = (&without_fixpoint_checks(&self.pipeline), PassOptions::default());
            let () = query!(LLVMPassBuilderOptionsSetSLPVectorization(options.raw, true));
            let raw = options.raw.cast::<c_void>();
            let error = guard(|| query!(ext::run_passes(module, None::<Value>, *pipeline, machine, raw)))?;
            if let Some(why) = Bytes::take_error(error) {
                return complaint(why);
            }
        }
        if let Err(why) = compilable(module, machine) {
            return Ok(Err(why));
        }
        if !self.is_replaceable {
            self.rename_bodies(module)?;
        }
        let failed: bool = guard(|| {
            gc_roots::prepare(module);
            if self.polls {
                let () = query!(ext::orc_add_polls(module, POLL_WORD, POLL, STACK_FOR_LIBRARIES as i64));
            }
            let () = query!(ext::orc_prepare(module, HIDDEN));
            let kind = LLVMCodeGenFileType::LLVMObjectFile;
            query!(ext::emit(machine, module, kind, message_place, object_place))
        })?;
        let object = Buffer(object);
        if failed { complaint(Bytes::take(message)) } else { Ok(Ok(Bytes(object.contents().into()))) }
    }
}
