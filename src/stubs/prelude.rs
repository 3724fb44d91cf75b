//! What a stub needs in scope.

pub use crate::{ir::*, lifetime::builder::*, ocaml::*, sys::*};
