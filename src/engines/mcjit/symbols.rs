//! Finds a symbol: among the user's mappings, in loaded code, in a module that is not compiled yet, or in the process.

use super::Mcjit;
use crate::{ir::*, ocaml::*, sys::*};
use llvm_sys::execution_engine::*;
use std::ffi::{c_char, c_void};

/// A name in the IR that starts with this is used as a symbol just as it is.
const VERBATIM: &[u8] = b"\x01";

/// MCJIT emulates thread-local variables, and refers to each through a control block.
const CONTROL_BLOCK: &[u8] = b"__emutls_v.";

pub(super) fn named(module: Module, name: &[u8]) -> Option<Global> {
    let (start, length) = (name.as_ptr().cast::<c_char>(), name.len());
    let found: [Option<Global>; 4] = [
        query!(LLVMGetNamedFunctionWithLength(module, start, length)),
        query!(LLVMGetNamedGlobalWithLength(module, start, length)),
        query!(LLVMGetNamedGlobalAlias(module, start, length)),
        query!(LLVMGetNamedGlobalIFunc(module, start, length)),
    ];
    found.into_iter().flatten().next()
}

/// Whether an object file's symbol table gets a definition of `global`.
fn has_symbol(global: &Global) -> bool {
    global.is_emitted() && global.linkage() != LLVMLinkage::LLVMPrivateLinkage
}

impl Mcjit {
    fn symbol_prefix(&self) -> Vec<u8> {
        // SAFETY: the engine owns its layout.
        let prefix = unsafe { ext::symbol_prefix(self.layout()) };
        if prefix == 0 { vec![] } else { vec![prefix] }
    }

    /// How an object file spells the name of a global.
    pub(super) fn symbol(&self, name: &[u8]) -> Vec<u8> {
        name.strip_prefix(VERBATIM).map_or_else(|| [&self.symbol_prefix(), name].concat(), Vec::from)
    }

    /// The global of `module` that `symbol` stands for.
    pub(super) fn global_for(&self, module: Module, symbol: &[u8]) -> Option<Global> {
        let plain = symbol.strip_prefix(&*self.symbol_prefix());
        let variable = plain.and_then(|name| name.strip_prefix(CONTROL_BLOCK));
        let verbatim = [VERBATIM, symbol].concat();
        [variable, plain, Some(&verbatim)].into_iter().flatten().find_map(|name| named(module, name))
    }

    pub fn map(&self, global: Global, address: usize) -> Result<()> {
        let name = global.name();
        ensure!(!name.is_empty(), Bad_state, "{} has no name to be found by", global.line());
        ensure!(address != 0, Out_of_range, "{} cannot be mapped to null", global.line());
        let earlier = *self.state().mappings.entry(self.symbol(&name)).or_insert(address);
        ensure!(earlier == address, Bad_state, "{} is already mapped to another address", global.line());
        Ok(query!(LLVMAddGlobalMapping(self.raw, global, address as *mut c_void)))
    }

    pub fn find(&self, name: &[u8]) -> Option<Global> {
        self.state().modules.iter().find_map(|&module| named(module, name).filter(has_symbol))
    }

    pub(super) fn waiting_definition(&self, symbol: &[u8]) -> Option<Global> {
        self.state().waiting.iter().find_map(|&module| self.global_for(module, symbol).filter(has_symbol))
    }

    /// The address of a symbol that is loaded or mapped.
    pub(super) fn known_address(&self, symbol: &[u8]) -> Option<usize> {
        // LLVM would link after finding a mapping, and crash if nothing has been compiled yet.
        if let Some(&mapped) = self.state().mappings.get(symbol) {
            return Some(mapped);
        }
        let address: u64 = query!(LLVMGetGlobalValueAddress(self.raw, Text::up_to_nul(&[VERBATIM, symbol].concat())));
        (address != 0).then_some(address as usize)
    }

    /// The address of a symbol that is loaded, mapped, or in the process.
    pub(super) fn resolve(&self, symbol: &[u8]) -> Option<usize> {
        let address: *mut c_void = query!(ext::mcjit_resolve(self.raw, Text::up_to_nul(symbol)));
        (!address.is_null()).then_some(address as usize)
    }

    /// The address of a global, compiled now if its definition is waiting and `is_wanted`.
    pub fn address(&self, name: &[u8], is_wanted: impl Fn(&Global) -> bool) -> Result<Option<usize>> {
        let symbol = self.symbol(name);
        self.ensure_usable(&symbol)?;
        let waiting = self.waiting_definition(&symbol).filter(is_wanted);
        if let Some(global) = waiting.filter(|_| self.known_address(&symbol).is_none()) {
            self.link_for(global)?;
        }
        Ok(self.known_address(&symbol))
    }

    /// The address of a function that a module defines, or that it declares and the process has.
    pub fn callee_address(&self, function: Global) -> Result<Option<usize>> {
        let name = function.name();
        let address = self.address(&name, |_| true)?;
        Ok(address.or_else(|| (!function.is_emitted()).then(|| self.resolve(&self.symbol(&name)))?))
    }
}
