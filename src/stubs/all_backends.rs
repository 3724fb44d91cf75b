use crate::{backend::target::REGISTRATION, prelude::*, runtime::lock};

unsafe extern "C" {
    fn llvmrs_ext_initialize_target(name: *const std::ffi::c_char);
}

/// Registers the target called `name`, or all of them for "". Each library such as `llvm_X86` calls it.
pub fn initialize_target(name: Text) {
    let _alone = lock(&REGISTRATION);
    query!(llvmrs_ext_initialize_target(name))
}
