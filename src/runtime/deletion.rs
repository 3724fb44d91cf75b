//! Deletes IR and contexts, leaving no use and no handle dangling.

use super::table;
use crate::{ir::scope::Scope, prelude::*};

// Each cuts every use to and from what it frees.
unsafe extern "C" {
    fn llvmrs_ext_erase_block(block: LLVMBasicBlockRef);
    fn llvmrs_ext_empty_module(module: LLVMModuleRef);
    fn llvmrs_ext_erase_instruction(instruction: LLVMValueRef);
    fn llvmrs_ext_erase_global(global: LLVMValueRef);
    fn llvmrs_ext_dispose_context(context: LLVMContextRef);
}

/// Deletes `scope`, unless something outside it still uses it.
pub fn delete(scope: Scope) -> Result<()> {
    scope.ensure_unused()?;
    retire(scope);
    erase(scope);
    Ok(())
}

/// Readies a module to be freed, by us or by its owner: deletes the loose IR that uses it, and empties it.
/// It refuses if another module uses this one.
pub fn dismantle(module: Module) -> Result<()> {
    let doomed = Scope::Module(module).with_loose_users()?;
    doomed.iter().copied().for_each(retire);
    doomed.into_iter().rev().for_each(erase);
    module.retire();
    Ok(())
}

pub fn dispose_module(module: Module) -> Result<()> {
    module.ensure_disposable()?;
    dismantle(module)?;
    Ok(with_room(|| ffi!(LLVMDisposeModule(module))))
}

/// Everything in a context dies together, so no handle needs retiring one by one.
pub fn dispose_context(context: Context) {
    context.free_attachments();
    let loose = Scope::loose(context);
    let modules: Vec<_> = context.state(|state| state.modules.keys().copied().collect());
    modules.iter().for_each(|&module| super::foreign::adopt(Scope::Module(module)));
    context.end(|| {
        loose.into_iter().chain(modules.into_iter().map(Scope::Module)).for_each(erase);
        with_room(|| ffi!(llvmrs_ext_dispose_context(context)))
    });
}

/// Globals and constants are watched for life, and retire themselves.
fn retire(scope: Scope) {
    super::foreign::adopt(scope);
    let records: Vec<_> = scope.exposed_records().collect();
    records.into_iter().for_each(|record| table::retire(record.address()));
    scope.for_each_local(|value| table::retire(value.address()));
}

fn erase(scope: Scope) {
    match scope {
        Scope::Instruction(instruction) => ffi!(llvmrs_ext_erase_instruction(instruction)),
        Scope::Block(block) => with_room(|| ffi!(llvmrs_ext_erase_block(block))),
        Scope::Global(global) => with_room(|| ffi!(llvmrs_ext_erase_global(global))),
        Scope::Module(module) => ffi!(llvmrs_ext_empty_module(module)),
    }
}
