use crate::{checks::validity::Unit, ir::temporaries, prelude::*, runtime::long_call::long_call};

unsafe extern "C" {
    fn llvmrs_ext_clone_module(module: LLVMModuleRef) -> LLVMModuleRef;
}

pub fn clone_module(module: Module) -> Result<Module> {
    Unit::Module(module).ensure_closed()?;
    temporaries::ensure_copyable(module)?;
    Ok(long_call(module.context(), || query!(llvmrs_ext_clone_module(module)))?.value)
}
