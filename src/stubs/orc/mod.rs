//! What `llvm.orc` is built on. Its OCaml side keeps the rules; none of this is in its interface.

#[doc(alias = "Engine")]
pub mod engine;
