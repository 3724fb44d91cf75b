//! Deletes IR and contexts, leaving no use and no handle dangling.

use super::{records, scope::Scope, table, visit};
use crate::{ir::*, ocaml::*, sys::*};

/// Deletes `scope`, unless something outside it still uses it.
pub fn delete(scope: Scope) -> Result<()> {
    visit::ensure_deletable(scope)?;
    scope.ensure_unused()?;
    retire(scope);
    erase(scope);
    Ok(())
}

/// Readies a module to be freed, by us or by its owner: deletes the loose IR that uses it, and empties it.
/// It refuses if another module uses this one.
pub fn dismantle(module: Module) -> Result<()> {
    visit::ensure_deletable(Scope::Module(module))?;
    let doomed = Scope::Module(module).with_loose_users()?;
    doomed.iter().copied().for_each(retire);
    doomed.into_iter().rev().for_each(erase);
    module.retire();
    Ok(())
}

pub fn dispose_module(module: Module) -> Result<()> {
    module.ensure_disposable()?;
    dismantle(module)?;
    Ok(on_large_stack(|| ffi!(LLVMDisposeModule(module))))
}

/// Everything in a context dies together, so no handle needs retiring one by one.
pub fn dispose_context(context: Context) {
    context.free_dependents();
    let loose = Scope::loose(context);
    let modules = context.modules();
    modules.iter().for_each(|&module| super::foreign::adopt(Scope::Module(module)));
    context.end(|| {
        loose.into_iter().chain(modules.into_iter().map(Scope::Module)).for_each(erase);
        on_large_stack(|| ffi!(ext::dispose_context(context)))
    });
}

/// Ends our use of a context that is not ours. Nothing in a module uses what is loose.
pub(super) fn give_back(context: Context) {
    context.free_dependents();
    let loose = Scope::loose(context);
    context.end(|| loose.into_iter().for_each(erase));
}

/// Globals and constants are watched for life, and retire themselves.
fn retire(scope: Scope) {
    if !matches!(scope, Scope::Instruction(_)) {
        super::analyses::forget(scope.context().number());
    }
    super::foreign::adopt(scope);
    records::exposed(scope).into_iter().for_each(|record| table::retire(record.address()));
    scope.for_each_local(|value| table::retire(value.address()));
}

fn erase(scope: Scope) {
    match scope {
        Scope::Instruction(instruction) => ffi!(ext::erase_instruction(instruction)),
        Scope::Block(block) if !block.has_address() => ffi!(ext::erase_block(block)),
        Scope::Block(block) => on_large_stack(|| ffi!(ext::erase_block(block))),
        Scope::Global(global) => on_large_stack(|| ffi!(ext::erase_global(global))),
        Scope::Module(module) => ffi!(ext::empty_module(module)),
    }
}
