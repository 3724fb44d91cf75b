//! What a stub needs in scope.

pub use crate::ir::{builder::*, kinds::*, objects::*, types::*, value::*};
pub use crate::runtime::{
    blocks::{Array, List},
    call::Call,
    context::Context,
    convert::{FromOCaml, Input, Int64, Labelled, Optional, ToOCaml},
    error::{Error, Result},
    ffi::{Nullable, Object},
    root::Closure,
    stack::with_room,
    text::{Bytes, Name, Text},
};
pub use llvm_sys::{core::*, prelude::*, *};
pub use ocaml_interop::RawOCaml;
