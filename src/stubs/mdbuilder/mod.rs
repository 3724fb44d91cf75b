//! `Llvm_mdbuilder`: OCaml collects the elements, and these stubs make the node.

ocaml_module!("Llvm_mdbuilder");

mod classes;
pub mod elements;
mod fields;
pub mod nodes;
