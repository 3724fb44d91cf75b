//! What these stubs need in scope.

pub use super::{flags::DiFlags, variants::*};
pub use crate::{
    ir::{dibuilder::*, node_kinds::*, nodes::*, temporaries},
    prelude::*,
};
pub use llvm_sys::debuginfo::*;
