//! Calls in which LLVM takes long, may fail, or may rewrite IR.

pub mod faults;
pub mod long_call;
pub mod reentry;
pub mod rewrite;
pub mod small_edit;
