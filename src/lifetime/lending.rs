//! A context that belongs to a tool such as clang, which lends it to a plugin for one pass.

use super::{
    context::{self, Status},
    deletion,
};
use crate::{ir::*, ocaml::*};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A part of a context that is lent to us.
#[derive(Default)]
struct Borrowed;

static HAS_BORROWED: AtomicBool = AtomicBool::new(false);

/// Runs `body` with the context numbered and busy. Every handle of it then dies, as we do not see what its owner does.
pub fn borrow<T>(context: Context, body: impl FnOnce() -> Result<T>) -> Result<T> {
    HAS_BORROWED.store(true, Relaxed);
    let number = context.give_number()?;
    context.part(|_: &mut Borrowed| ());
    context::set_status(number, Status::Busy);
    let result = body()?;
    deletion::give_back(context);
    Ok(result)
}

pub(super) fn is_borrowed(context: Context) -> bool {
    context.existing_part(|_: &mut Borrowed| ()).is_some()
}

/// For the end of a message about a dead handle.
pub(super) fn other_fate() -> &'static str {
    if HAS_BORROWED.load(Relaxed) { ", or its handle was kept after a plugin's pass returned" } else { "" }
}
