//! What these stubs need in scope.

pub use super::{flags::DiFlags, variants::*};
pub use crate::{
    ir::{node_kinds::*, nodes::*},
    lifetime::{dibuilder::*, later::*, temporaries},
    stubs::prelude::*,
};
pub use llvm_sys::debuginfo::*;
