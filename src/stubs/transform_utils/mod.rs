ocaml_module!("Llvm_transform_utils");

pub mod blocks;
pub mod copies;
pub mod deletion;
pub mod instructions;
pub mod module_lists;
pub mod ssa;
