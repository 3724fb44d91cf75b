//! The busy flag of an object outside any context, which a long call may hold while other threads run.

use super::{error::Result, long_call};
use std::sync::{
    Arc,
    atomic::{AtomicU8, Ordering::*},
};

const FREE: u8 = 0;
const TAKEN: u8 = 1;
const POISONED: u8 = 2;

#[derive(Default)]
pub struct Exclusive(Arc<AtomicU8>);

/// The use of an object until this is dropped. A fatal error on this thread meanwhile poisons the object.
pub struct Turn {
    flag: Arc<AtomicU8>,
    fatal_errors: usize,
}

impl Exclusive {
    pub fn take(&self, noun: &str) -> Result<Turn> {
        match self.0.compare_exchange(FREE, TAKEN, Acquire, Relaxed) {
            Ok(_) => Ok(Turn { flag: self.0.clone(), fatal_errors: long_call::fatal_errors() }),
            Err(TAKEN) => Err(misuse!(Busy, "this {noun} is busy in another call")),
            Err(_) => Err(misuse!(Fatal, "this {noun} is unusable after a fatal error in LLVM")),
        }
    }

    /// A poisoned object must never be freed.
    pub fn is_poisoned(&self) -> bool {
        self.0.load(Acquire) == POISONED
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.flag.store(if long_call::fatal_errors() == self.fatal_errors { FREE } else { POISONED }, Release);
    }
}
