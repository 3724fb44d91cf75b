//! Tells whether any IR has changed since some result was worked out from it, and lets a pass's edits be judged.

use super::hints::usually;
use llvm_sys::prelude::*;
use std::{
    any::Any,
    cell::Cell,
    sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
};

/// Odd while some result may be kept. An edit makes it even again, so while none is kept an edit only reads it, and
/// domains do not contend for it.
static EPOCH: AtomicU64 = AtomicU64::new(0);

/// A stretch of time with no edit.
#[derive(Clone, Copy, PartialEq)]
pub struct Epoch(u64);

impl Epoch {
    pub fn now() -> Self {
        Self(EPOCH.fetch_or(1, Relaxed) | 1)
    }
}

#[inline(always)]
pub fn end_epoch() {
    let epoch = EPOCH.load(Relaxed);
    if epoch % 2 == 1 {
        // Losing the race means that another thread has ended this epoch.
        let _ = EPOCH.compare_exchange(epoch, epoch + 1, Relaxed, Relaxed);
    }
}

/// An argument of a C function that edits, as far as it tells where the edit falls.
#[derive(Clone, Copy)]
pub enum Subject {
    Context,
    Module(LLVMModuleRef),
    Value(LLVMValueRef),
    Block(LLVMBasicBlockRef),
    Builder(LLVMBuilderRef),
    Other,
}

impl Subject {
    #[inline(always)]
    pub fn of<T: Any>(argument: &T) -> Self {
        let argument: &dyn Any = argument;
        (argument.is::<LLVMContextRef>().then_some(Self::Context))
            .or(argument.downcast_ref().copied().map(Self::Module))
            .or(argument.downcast_ref().copied().map(Self::Value))
            .or(argument.downcast_ref().copied().map(Self::Block))
            .or(argument.downcast_ref().copied().map(Self::Builder))
            .unwrap_or(Self::Other)
    }
}

/// It is told of each edit just before it is made, and refuses one by unwinding.
pub type Supervisor = fn(&[Subject]);

thread_local! {
    static SUPERVISOR: Cell<Option<Supervisor>> = const { Cell::new(None) };
}

/// How many calls of `supervised` are under way. It spares ordinary building a look at its thread's state.
static SUPERVISED: AtomicUsize = AtomicUsize::new(0);

#[inline(always)]
pub fn is_any_supervised() -> bool {
    !usually(SUPERVISED.load(Relaxed) == 0)
}

/// Runs `body` with this thread's edits shown to `supervisor`.
pub fn supervised<T>(supervisor: Supervisor, body: impl FnOnce() -> T) -> T {
    struct Restore(Option<Supervisor>);
    impl Drop for Restore {
        fn drop(&mut self) {
            SUPERVISOR.set(self.0);
            SUPERVISED.fetch_sub(1, Relaxed);
        }
    }
    SUPERVISED.fetch_add(1, Relaxed);
    let _restore = Restore(SUPERVISOR.replace(Some(supervisor)));
    body()
}

#[cold]
#[inline(never)]
pub fn tell_supervisor(subjects: &[Subject]) {
    if let Some(supervisor) = SUPERVISOR.get() {
        supervisor(subjects)
    }
}

/// For an edit that may fall anywhere. It is never refused.
#[inline(always)]
pub fn note_edit() {
    if is_any_supervised() {
        tell_supervisor(&[]);
    }
    end_epoch()
}
