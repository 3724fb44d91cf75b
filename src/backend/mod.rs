//! The objects behind the libraries that compile IR, and what those libraries share.
//!
//! Each library has an exception of its own, so a function here that can fail takes the name of the one to raise.

pub mod emission;
pub mod engine;
pub mod layout;
pub mod machine;
pub mod output;
pub mod reading;
pub mod target;

use std::ffi::CStr;

/// The name under which a library registered its exception.
pub type Exception = &'static CStr;
