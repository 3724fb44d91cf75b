//! Objects that point into a context without belonging to it: builders, engines. One is freed before its
//! context, and by the thread that has the context, though the collector may drop it anywhere at any time.

use super::{context, handle, table::Handle};
use crate::{
    ir::objects::Context,
    ocaml::{call::Call, error::Result},
    sys::hints::prefetch,
};
use std::{
    collections::VecDeque,
    ptr::NonNull,
    sync::atomic::{AtomicBool, Ordering::*},
};

/// One end of a tie between two owners, each of which can tell when the other has gone. An `Arc` would do, but making
/// one with two owners takes an atomic step, and programs make a builder for every edit.
struct End(NonNull<AtomicBool>);

// SAFETY: it only points at an atomic.
unsafe impl Send for End {}
// SAFETY: as above.
unsafe impl Sync for End {}

impl End {
    fn pair() -> (Self, Self) {
        let flag = NonNull::from(Box::leak(Box::default()));
        (Self(flag), Self(flag))
    }

    fn one_has_gone(&self) -> &AtomicBool {
        // SAFETY: it is freed with the second end.
        unsafe { self.0.as_ref() }
    }

    fn is_alone(&self) -> bool {
        self.one_has_gone().load(Acquire)
    }
}

impl Drop for End {
    fn drop(&mut self) {
        if self.is_alone() || self.one_has_gone().swap(true, AcqRel) {
            // SAFETY: `pair` boxed it, and the other end has gone.
            drop(unsafe { Box::from_raw(self.0.as_ptr()) })
        }
    }
}

type Free = Box<dyn FnOnce() + Send>;

#[derive(Default)]
struct Dependents(VecDeque<(End, Free)>);

impl Dependents {
    /// Takes out the dropped ones at the front, and sends the next to the back. The collector drops many together, so
    /// a turn of the queue costs one call for each that is alive.
    fn take_abandoned(&mut self) -> Vec<Free> {
        let count = self.0.iter().take_while(|(end, _)| end.is_alone()).count();
        let abandoned = if count == 0 { vec![] } else { self.0.drain(..count).map(|(_, free)| free).collect() };
        if let Some(alive) = self.0.pop_front() {
            self.0.push_back(alive);
            prefetch(self.0[0].0.0.as_ptr() as usize);
        }
        abandoned
    }
}

/// Dropping it leaves the object to be freed as the context gains other dependents, or when it is disposed.
pub struct Dependent {
    _end: End,
    context: Handle,
}

impl Context {
    /// Ties an object to this context. `free` runs once, while the context is whole.
    pub fn add_dependent(self, free: impl FnOnce() + Send + 'static) -> Dependent {
        let ((ours, theirs), (context, number)) = (End::pair(), self.identity());
        let abandoned = context::part(number, |dependents: &mut Dependents| {
            let abandoned = dependents.take_abandoned();
            dependents.0.push_back((ours, Box::new(free)));
            abandoned
        });
        abandoned.into_iter().for_each(|free| free());
        Dependent { _end: theirs, context }
    }

    pub(super) fn free_dependents(self) {
        let Dependents(all) = self.existing_part(std::mem::take).unwrap_or_default();
        all.into_iter().for_each(|(_, free)| free());
    }
}

impl Dependent {
    /// The context, checked as an argument of the call. While it is alive, so is the object.
    pub fn context(&self, call: &mut Call) -> Result<Context> {
        handle::resolve(self.context, call)
    }
}
