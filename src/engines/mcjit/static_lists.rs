//! The static constructors and destructors of an engine's modules.

use super::Mcjit;
use crate::{ir::*, ocaml::*, sys::*};

#[derive(Clone, Copy, PartialEq)]
pub enum StaticList {
    Constructors,
    Destructors,
}

impl StaticList {
    /// Its entries in a module, as priorities and functions.
    fn entries(self, module: Module) -> Vec<(u64, Global)> {
        let name = if self == Self::Constructors { c"llvm.global_ctors" } else { c"llvm.global_dtors" };
        let variable: Option<GlobalVariable> = query!(LLVMGetNamedGlobal(module, name));
        let entries: Option<Value> = variable.and_then(|variable| query!(LLVMGetInitializer(variable)));
        let entry = |entry: Value| {
            let [priority, function, ..] = entry.operands() else { return None };
            let priority = priority.value().filter(|priority| priority.id() == ValueId::ConstantInt)?;
            Some((query!(LLVMConstIntGetZExtValue(priority)), Global::cast(function.value()?)?))
        };
        entries.iter().flat_map(|entries| entries.operands()).filter_map(|slot| entry(slot.value()?)).collect()
    }
}

impl Mcjit {
    /// Compiled code is found by its name, so each listed function needs one that no other module has.
    fn name_listed_functions(&self) {
        let both = |module| [StaticList::Constructors, StaticList::Destructors].map(|list| list.entries(module));
        let entries = self.modules().into_iter().flat_map(both).flatten();
        let mut names = (0..).map(|number| Bytes(format!("__unnamed_structor_{number}").into()));
        for (_, function) in entries.filter(|(_, function)| function.name().is_empty()) {
            let name = names.find(|name| self.find(name).is_none()).expect("the names are endless");
            let () = ffi!(LLVMSetValueName2(function, name, name.len()));
        }
    }

    /// Compiles every module, and gives the addresses of the listed functions in the order in which they run.
    pub fn addresses_in(&self, list: StaticList) -> Result<Vec<usize>> {
        self.name_listed_functions();
        self.link_all()?;
        let mut entries: Vec<_> = self.modules().into_iter().flat_map(|module| list.entries(module)).collect();
        entries.sort_by_key(|&(priority, _)| if list == StaticList::Destructors { !priority } else { priority });
        let address = |function: Global| {
            self.callee_address(function)?.ok_or_else(|| self.not_found("Function", &function.name()))
        };
        entries.into_iter().map(|(_, function)| address(function)).collect()
    }
}
