ocaml_module!("Llvm_transform_utils");

use crate::{checks::validity::Unit, guard::long_call::long_call, lifetime::temporaries, stubs::prelude::*};

#[binding]
pub fn clone_module(module: Module) -> Result<Module> {
    Unit::Module(module).ensure_closed()?;
    temporaries::ensure_copyable(module)?;
    Ok(long_call(module.context(), || query!(ext::clone_module(module)))?.value)
}
