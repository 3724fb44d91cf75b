ocaml_module!("Llvm_all_backends");

use crate::{engines::target::REGISTRATION, stubs::prelude::*, sys::lock};

/// Registers the target called `name`, or all of them for "". Each library such as `llvm_X86` calls it.
#[binding]
pub fn initialize_target(name: Text) {
    let _alone = lock(&REGISTRATION);
    query!(ext::initialize_target(name))
}
