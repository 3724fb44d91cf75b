//! What stands between OCaml and a stub: conversions, handles, errors and the lifetimes of LLVM's objects.
//! It knows no binding.

pub mod attachment;
pub mod blocks;
pub mod call;
pub mod collected;
pub mod context;
pub mod convert;
pub mod deletion;
pub mod diagnostics;
pub mod error;
pub mod exclusive;
pub mod ffi;
pub mod foreign;
pub mod handle;
pub mod hints;
mod leaf;
pub mod long_call;
pub mod printer;
pub mod resource;
pub mod rewrite;
pub mod root;
pub mod stack;
pub mod table;
pub mod text;
pub mod watch;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic under a lock is reported as an exception; it need not make every later call fail too.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
