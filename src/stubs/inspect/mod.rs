//! `Llvm_inspect` is written over `Llvm`. These stubs answer what that cannot.

ocaml_module!("Llvm_inspect");

pub mod analyses;
pub mod attributes;
pub mod constants;
pub mod debug;
pub mod instructions;
pub mod names;
pub mod values;
