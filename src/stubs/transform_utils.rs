use crate::{checks::validity::Unit, ir::temporaries, prelude::*, runtime::long_call::long_call};

pub fn clone_module(module: Module) -> Result<Module> {
    Unit::Module(module).ensure_closed()?;
    temporaries::ensure_copyable(module)?;
    Ok(long_call(module.context(), || query!(LLVMCloneModule(module)))?.value)
}
