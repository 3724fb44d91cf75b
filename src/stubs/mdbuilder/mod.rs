//! `Llvm_mdbuilder`: OCaml collects the elements, and these stubs make the node.

mod classes;
pub mod elements;
mod fields;
pub mod nodes;
