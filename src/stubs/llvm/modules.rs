use crate::prelude::*;

pub fn create_module(context: Context, identifier: Bytes) -> Module {
    let module = ffi!(LLVMModuleCreateWithNameInContext(c"", context));
    ffi!(LLVMSetModuleIdentifier(module, identifier, identifier.len()));
    ffi!(LLVMSetSourceFileName(module, identifier, identifier.len()));
    module
}

pub fn string_of_llmodule(module: Module) -> Bytes {
    query!(LLVMPrintModuleToString(module))
}
