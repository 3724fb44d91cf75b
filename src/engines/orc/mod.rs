//! ORC, beneath `llvm.orc`.

pub mod calls;
pub mod code;
pub mod dylibs;
pub mod jit;
pub mod jit_lock;
pub mod listeners;
