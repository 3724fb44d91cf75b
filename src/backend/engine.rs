//! MCJIT. LLVM's engine holds a module only while it compiles it: which ones to compile, and when, is decided
//! here, so that each is verified first and every symbol that it needs is known to exist.

use super::{Exception, machine::ensure_compilable, target::Target};
use crate::{
    checks::replacement::total_replacement,
    ir::scope::Scope,
    prelude::*,
    runtime::{
        attachment::Attachment,
        deletion::dispose_module,
        lock,
        long_call::{attempt, long_call},
        resource::{self, Resource},
        rewrite::rewrite,
    },
};
use llvm_sys::{execution_engine::*, target::*, target_machine::*};
use std::{
    collections::HashMap,
    ptr::null_mut,
    sync::{Arc, Mutex, MutexGuard},
};

pub const ERROR: Exception = c"Llvm_executionengine.Error";

unsafe extern "C" {
    fn llvmrs_ext_engine_compile(engine: LLVMExecutionEngineRef, module: LLVMModuleRef);
    fn llvmrs_ext_engine_link(engine: LLVMExecutionEngineRef);
    fn llvmrs_ext_engine_resolves(engine: LLVMExecutionEngineRef, global: LLVMValueRef) -> bool;
    fn llvmrs_ext_same_layout(layout: LLVMTargetDataRef, module: LLVMModuleRef) -> bool;
}

#[doc(alias = "Llvm_executionengine.llexecutionengine")]
pub struct Engine {
    raw: LLVMExecutionEngineRef,
    pub context: Context,
    attachment: Attachment,
    state: Mutex<State>,
    /// Tells the context's clean-up whether this address is still this engine's.
    _living: Arc<()>,
}

#[derive(Default)]
struct State {
    modules: Vec<Module>,
    /// Those of `modules` that are not compiled yet.
    waiting: Vec<Module>,
    mappings: HashMap<Vec<u8>, usize>,
    /// An error after which some of the machine code is broken, so that no more addresses may be given out.
    failure: Option<Bytes>,
}

// SAFETY: a lease gives it to one call at a time.
unsafe impl Send for Engine {}
// SAFETY: as above.
unsafe impl Sync for Engine {}

impl Resource for Engine {
    type Raw = LLVMOpaqueExecutionEngine;
    const NOUN: &str = "execution engine";

    fn raw(&self) -> LLVMExecutionEngineRef {
        self.raw
    }

    fn check(&self, call: &mut Call) -> Result<()> {
        self.attachment.context(call).map(drop)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        query!(LLVMDisposeExecutionEngine(self.raw))
    }
}

fn failure(message: impl Into<Vec<u8>>) -> Error {
    Error::exception(ERROR, message)
}

/// LLVM makes an engine only for a module, and frees that if it fails. So it gets an empty one.
fn empty_engine(triple: &Text, mut options: LLVMMCJITCompilerOptions) -> Result<LLVMExecutionEngineRef> {
    let context: LLVMContextRef = query!(LLVMContextCreate());
    let mut seed: LLVMModuleRef = query!(LLVMModuleCreateWithNameInContext(c"", context));
    let () = query!(LLVMSetTarget(seed, *triple));
    let (mut engine, mut message, size) = (null_mut(), null_mut(), size_of_val(&options));
    let made = attempt(|| {
        let failed: bool =
            query!(LLVMCreateMCJITCompilerForModule(&raw mut engine, seed, &raw mut options, size, &raw mut message));
        failed || query!(LLVMRemoveModule(engine, seed, &raw mut seed, &raw mut message))
    });
    let () = query!(LLVMContextDispose(context));
    match made {
        Ok(false) => Ok(engine),
        Ok(true) => Err(failure(Bytes::take(message).0)),
        Err(reason) => Err(failure(reason.0)),
    }
}

/// Refuses a triple whose code this computer cannot run. An empty one stands for its own.
fn ensure_native(triple: &Text) -> Result<()> {
    if triple.is_empty() {
        return Ok(());
    }
    let host: Bytes = query!(LLVMGetDefaultTargetTriple());
    let host = Target::for_triple(&Text::up_to_nul(&host), ERROR)?;
    if Target::for_triple(triple, ERROR)? != host {
        return Err(failure(format!("this computer cannot run code for the triple {triple}")));
    }
    host.ensure_supports(triple, &Text::default(), &Text::default(), ERROR)
}

/// The global that `module` gives an object file's symbol table under this name.
fn definition(module: Module, name: &[u8]) -> Option<Global> {
    let (start, length) = (name.as_ptr().cast::<std::ffi::c_char>(), name.len());
    let found: [Option<Global>; 4] = [
        query!(LLVMGetNamedFunctionWithLength(module, start, length)),
        query!(LLVMGetNamedGlobalWithLength(module, start, length)),
        query!(LLVMGetNamedGlobalAlias(module, start, length)),
        query!(LLVMGetNamedGlobalIFunc(module, start, length)),
    ];
    found
        .into_iter()
        .flatten()
        .find(|global| global.is_emitted() && global.linkage() != LLVMLinkage::LLVMPrivateLinkage)
}

/// Whether anything but dead constants refers to `value`.
fn is_used(value: Value) -> bool {
    value.uses().any(|slot| !slot.user.is_constant() || slot.user.is_global() || is_used(*slot.user))
}

fn null_like(global: Global) -> Value {
    query!(LLVMConstNull(global.ty()))
}

impl Engine {
    pub fn new(module: Module, options: LLVMMCJITCompilerOptions) -> Result<Self> {
        let triple: Bytes = query!(LLVMGetTarget(module));
        let triple = Text::up_to_nul(&triple);
        ensure_native(&triple)?;
        let (raw, context) = (empty_engine(&triple, options)?, module.context());
        let living = Arc::new(());
        let (address, alive) = (raw as usize, Arc::downgrade(&living));
        let attachment = context.attach(move || alive.upgrade().map_or((), |_| resource::revoke(address)));
        let engine = Self { raw, context, attachment, state: Mutex::default(), _living: living };
        engine.add(module)?;
        Ok(engine)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    pub fn machine(&self) -> LLVMTargetMachineRef {
        query!(LLVMGetExecutionEngineTargetMachine(self.raw))
    }

    pub fn layout(&self) -> LLVMTargetDataRef {
        query!(LLVMGetExecutionEngineTargetData(self.raw))
    }

    pub fn modules(&self) -> Vec<Module> {
        self.state().modules.clone()
    }

    fn ensure_layout_fits(&self, module: Module) -> Result<()> {
        let theirs: Bytes = query!(LLVMGetDataLayoutStr(module));
        if theirs.is_empty() || query!(llvmrs_ext_same_layout(self.layout(), module)) {
            return Ok(());
        }
        let ours: Bytes = query!(LLVMCopyStringRepOfTargetData(self.layout()));
        Err(failure(format!("the module's data layout is {theirs}, but this computer's is {ours}")))
    }

    pub fn add(&self, module: Module) -> Result<()> {
        module.ensure_disposable()?;
        self.ensure_layout_fits(module)?;
        let () = ffi!(LLVMSetModuleDataLayout(module, self.layout()));
        module.set_owner(Some("an execution engine"));
        let mut state = self.state();
        state.modules.push(module);
        state.waiting.push(module);
        Ok(())
    }

    pub fn remove(&self, module: Module) -> Result<()> {
        let mut state = self.state();
        let index = state.modules.iter().position(|&own| own == module);
        state.modules.remove(index.ok_or_else(|| failure("the engine does not own this module"))?);
        state.waiting.retain(|&own| own != module);
        module.set_owner(None);
        Ok(())
    }

    /// Disposes every module, or none if some other module uses one.
    pub fn dispose_modules(&self) -> Result<()> {
        let modules = self.modules();
        modules.iter().try_for_each(|&module| Scope::Module(module).with_loose_users().map(drop))?;
        modules.into_iter().try_for_each(|module| {
            module.set_owner(None);
            dispose_module(module)
        })
    }

    pub fn map(&self, global: Global, address: usize) -> Result<()> {
        let name = global.name();
        ensure!(!name.is_empty(), Bad_state, "{} has no name to be found by", global.line());
        ensure!(address != 0, Out_of_range, "{} cannot be mapped to null", global.line());
        let earlier = *self.state().mappings.entry(name.0).or_insert(address);
        ensure!(earlier == address, Bad_state, "{} is already mapped to another address", global.line());
        Ok(query!(LLVMAddGlobalMapping(self.raw, global, address as *mut std::ffi::c_void)))
    }

    pub fn find(&self, name: &[u8]) -> Option<Global> {
        self.state().modules.iter().find_map(|&module| definition(module, name))
    }

    fn waiting_definition(&self, name: &[u8]) -> Option<Global> {
        self.state().waiting.iter().find_map(|&module| definition(module, name))
    }

    /// The address of a symbol that is compiled or mapped.
    fn known_address(&self, name: &[u8]) -> Option<usize> {
        // LLVM would link after finding a mapping, and crash if nothing has been compiled yet.
        if let Some(&mapped) = self.state().mappings.get(name) {
            return Some(mapped);
        }
        let address: u64 = query!(LLVMGetGlobalValueAddress(self.raw, Text::up_to_nul(name)));
        (address != 0).then_some(address as usize)
    }

    /// The address of a symbol, compiled now if its definition is waiting and `is_wanted`.
    pub fn address(&self, name: &[u8], is_wanted: impl Fn(&Global) -> bool) -> Result<Option<usize>> {
        let waiting = self.waiting_definition(name).filter(is_wanted).filter(|_| self.known_address(name).is_none());
        self.compile(waiting.and_then(|global| global.module()).into_iter().collect())?;
        Ok(self.known_address(name))
    }

    pub fn compile_all(&self) -> Result<()> {
        let waiting = self.state().waiting.clone();
        self.compile(waiting)
    }

    /// Checks `modules`, and adds the waiting ones that define what they use. Also returns the weak references
    /// that nothing defines.
    fn with_dependencies(&self, mut modules: Vec<Module>) -> Result<(Vec<Module>, Vec<Global>)> {
        let (mut next, mut absent) = (0, vec![]);
        while let Some(&module) = modules.get(next) {
            self.ensure_layout_fits(module)?;
            ensure_compilable(module, self.machine(), ERROR)?;
            Scope::Module(module).ensure_self_contained()?;
            for import in module.globals().filter(|global| !global.is_emitted() && is_used(**global)) {
                let name = import.name();
                if name.starts_with(b"llvm.") || self.known_address(&name).is_some() {
                    continue;
                }
                match self.waiting_definition(&name).and_then(|global| global.module()) {
                    Some(provider) => modules.extend((!modules.contains(&provider)).then_some(provider)),
                    None if query!(llvmrs_ext_engine_resolves(self.raw, import)) => {}
                    None if import.linkage() == LLVMLinkage::LLVMExternalWeakLinkage => {
                        total_replacement(*import, null_like(import))?;
                        absent.push(import)
                    }
                    None => return Err(failure(format!("Symbol not found: {name}"))),
                }
            }
            next += 1;
        }
        Ok((modules, absent))
    }

    fn compile(&self, roots: Vec<Module>) -> Result<()> {
        let failed = self.state().failure.clone();
        failed.map_or(Ok(()), |reason| Err(failure(reason.0)))?;
        if roots.is_empty() {
            return Ok(());
        }
        let (modules, absent) = self.with_dependencies(roots)?;
        // MCJIT's linker takes even a weak reference for an error.
        absent.into_iter().for_each(|import| with_room(|| ffi!(LLVMReplaceAllUsesWith(import, null_like(import)))));
        // It stays if a diagnostic handler raises before the link.
        self.state().failure = Some(Bytes(b"an earlier compilation was interrupted".into()));
        let reason = self.compile_and_link(&modules)?;
        let mut state = self.state();
        state.waiting.retain(|module| !modules.contains(module));
        state.failure = reason.clone();
        reason.map_or(Ok(()), |reason| Err(failure(reason.0)))
    }

    fn compile_and_link(&self, modules: &[Module]) -> Result<Option<Bytes>> {
        for &module in modules {
            let outcome =
                rewrite::<()>(Scope::Module(module), None, || ffi!(llvmrs_ext_engine_compile(self.raw, module)))?;
            if outcome.errors.is_some() {
                return Ok(outcome.errors);
            }
        }
        long_call::<()>(self.context, || query!(llvmrs_ext_engine_link(self.raw)))?;
        let mut message = null_mut();
        Ok(bool::then(query!(LLVMExecutionEngineGetErrMsg(self.raw, &raw mut message)), || Bytes::take(message)))
    }
}
