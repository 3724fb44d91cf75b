ocaml_module!("Llvm_linker");

use crate::{
    checks::{
        module_lists::{ensure_linkable, ensure_targets_defined},
        validity::Unit,
    },
    guard::rewrite::rewrite,
    lifetime::{scope::Scope, temporaries},
    stubs::prelude::*,
};
use llvm_sys::linker::*;

/// The functions of `destination` that a link may delete, with their parameters and bodies.
fn replaceable(destination: Module, source: Module) -> impl Iterator<Item = Function> {
    source.globals().filter_map(move |global| {
        let name = global.name();
        query!(LLVMGetNamedFunctionWithLength(destination, name, name.len()))
    })
}

#[binding]
pub fn link_modules(destination: Module, source: Module) -> Result<()> {
    ensure!(destination != source, Bad_state, "a module cannot be linked into itself");
    Unit::Module(source).ensure_closed()?;
    ensure_targets_defined(source)?;
    temporaries::ensure_copyable(source)?;
    replaceable(destination, source).try_for_each(|function| Scope::from(function).ensure_self_contained())?;
    [destination, source].into_iter().try_for_each(ensure_linkable)?;
    let outcome = rewrite(Scope::Module(destination), Some(source), || ffi!(LLVMLinkModules2(destination, source)))?;
    if outcome.value {
        return Err(Error::exception(c"Llvm_linker.Error", outcome.errors.unwrap_or_default().0));
    }
    Ok(())
}
