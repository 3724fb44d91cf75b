//! The stubs behind the OCaml package `llvm`. A call runs one way: OCaml, a generated shim, a stub, the
//! checks, LLVM. docs/architecture.md says how to add one.

#[macro_use]
mod macros;

mod backend;
mod c_api;
mod checks;
mod ir;
mod prelude;
mod runtime;
mod stubs;

#[allow(non_snake_case)]
mod generated {
    use crate::prelude::*;
    use crate::runtime::{blocks::Fields, call::enter, convert::Constructor};

    include!(concat!(env!("OUT_DIR"), "/shims.rs"));
    include!(concat!(env!("OUT_DIR"), "/variants.rs"));
}
