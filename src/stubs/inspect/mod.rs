//! `Llvm_inspect` is written in OCaml on top of `Llvm`. These stubs provide what `Llvm` lacks.

ocaml_module!("Llvm_inspect");

pub mod analyses;
pub mod attributes;
pub mod constants;
pub mod debug;
pub mod instructions;
pub mod names;
pub mod values;
