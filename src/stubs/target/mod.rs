ocaml_module!("Llvm_target");

pub mod data_layout;
pub mod machine;
pub mod registry;
pub mod variants;

const ERROR: crate::engines::Exception = c"Llvm_target.Error";
