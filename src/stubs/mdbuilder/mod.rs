//! `Llvm_mdbuilder`: OCaml collects the elements, and these stubs make the node.

ocaml_module!("Llvm_mdbuilder");

pub(super) mod classes;
pub mod elements;
pub(super) mod fields;
pub mod nodes;
pub(super) mod places;
