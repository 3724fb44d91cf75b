//! What a stub needs in scope.

pub use crate::{checks::lenient::Lenient, ir::*, lifetime::builder::*, ocaml::*, sys::*};
