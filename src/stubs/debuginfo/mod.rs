//! The stubs of `Llvm_debuginfo`.
#![allow(clippy::too_many_arguments, reason = "a stub has the arguments of its C function")]

ocaml_module!("Llvm_debuginfo");

pub mod arrays;
pub mod builder;
pub mod composites;
pub mod cycles;
pub mod flags;
pub mod imports;
mod lines;
pub mod members;
mod prelude;
pub mod readers;
pub mod records;
pub mod scopes;
pub mod types;
pub mod variables;
pub mod variants;
