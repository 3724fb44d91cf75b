//! The Rust side of `llvm.orc`, which drives LLVM's ORC JIT.

pub mod cache;
pub mod calls;
pub mod code;
pub mod compiling;
pub mod dylibs;
pub mod jit;
pub mod jit_lock;
pub mod listeners;
pub mod trampolines;
