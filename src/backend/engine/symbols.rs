//! Finds a symbol's address. Which modules to compile for it, and when, is decided here and not by LLVM, so that each
//! is verified first and every symbol that it needs is known to exist.

use super::{ERROR, Engine, failure};
use crate::{
    backend::machine::ensure_compilable,
    checks::replacement::total_replacement,
    ir::scope::Scope,
    prelude::*,
    runtime::{long_call::long_call, rewrite::rewrite},
};
use llvm_sys::execution_engine::*;
use std::ptr::null_mut;

unsafe extern "C" {
    fn llvmrs_ext_engine_compile(engine: LLVMExecutionEngineRef, module: LLVMModuleRef);
    fn llvmrs_ext_engine_link(engine: LLVMExecutionEngineRef);
    fn llvmrs_ext_engine_resolves(engine: LLVMExecutionEngineRef, global: LLVMValueRef) -> bool;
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
