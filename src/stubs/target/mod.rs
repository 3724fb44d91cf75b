#[doc(alias = "DataLayout")]
pub mod data_layout;
#[doc(alias = "TargetMachine")]
pub mod machine;
#[doc(alias = "Target")]
pub mod registry;
pub mod variants;

const ERROR: crate::backend::Exception = c"Llvm_target.Error";
