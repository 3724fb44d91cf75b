//! LLVM's rules for operands, one function a rule.

pub mod replacement;
