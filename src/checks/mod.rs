//! LLVM's rules for operands, one function a rule.

pub mod asm_template;
pub mod atomics;
pub mod calls;
pub mod casts;
pub mod codegen;
pub mod indexing;
pub mod module_lists;
pub mod operands;
pub mod pipelines;
pub mod replacement;
pub mod type_rules;
pub mod validity;
