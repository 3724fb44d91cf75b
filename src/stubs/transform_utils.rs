use crate::{checks::validity::Unit, prelude::*, runtime::long_call::long_call};

pub fn clone_module(module: Module) -> Result<Module> {
    Unit::Module(module).ensure_closed()?;
    Ok(long_call(module.context(), || query!(LLVMCloneModule(module)))?.value)
}
