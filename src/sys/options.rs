//! The command-line options that LLVM was given, any of which may change the code that it generates.

use super::lock;
use std::sync::Mutex;

static GIVEN: Mutex<Vec<u8>> = Mutex::new(Vec::new());

pub fn record(option: &[u8]) {
    lock(&GIVEN).extend(option.iter().chain(b"\0"));
}

/// All of them in order, each followed by a NUL.
pub fn given() -> Vec<u8> {
    lock(&GIVEN).clone()
}
