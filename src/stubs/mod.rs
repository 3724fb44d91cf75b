//! The bindings: a folder a library, a file a topic. Every `pub fn` below is an OCaml function; helpers are
//! private or `pub(crate)`. A module's alias is its OCaml name, and one with no alias joins its parent.

#[doc(alias = "Llvm")]
pub mod llvm;
