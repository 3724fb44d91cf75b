//! LLVM's rules for operands, one function a rule.

pub mod atomics;
pub mod calls;
pub mod casts;
pub mod indexing;
pub mod operands;
pub mod replacement;
