//! Tells whether any IR has changed since some result was worked out from it, and lets a pass's edits be judged.

use super::{ext, hints::usually};
use llvm_sys::{core::*, prelude::*};
use std::{
    any::Any,
    cell::Cell,
    sync::{
        OnceLock,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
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
    Context(LLVMContextRef),
    Module(LLVMModuleRef),
    Value(LLVMValueRef),
    Block(LLVMBasicBlockRef),
    Builder(LLVMBuilderRef),
    Type(LLVMTypeRef),
    Metadata(LLVMMetadataRef),
    Record(LLVMDbgRecordRef),
    DiBuilder(LLVMDIBuilderRef),
    Other,
}

impl Subject {
    #[inline(always)]
    pub fn of<T: Any>(argument: &T) -> Self {
        let argument: &dyn Any = argument;
        (argument.downcast_ref().copied().map(Self::Context))
            .or(argument.downcast_ref().copied().map(Self::Module))
            .or(argument.downcast_ref().copied().map(Self::Value))
            .or(argument.downcast_ref().copied().map(Self::Block))
            .or(argument.downcast_ref().copied().map(Self::Builder))
            .or(argument.downcast_ref().copied().map(Self::Type))
            .or(argument.downcast_ref().copied().map(Self::Metadata))
            .or(argument.downcast_ref().copied().map(Self::Record))
            .or(argument.downcast_ref().copied().map(Self::DiBuilder))
            .unwrap_or(Self::Other)
    }

    fn context(self) -> Option<LLVMContextRef> {
        let context: LLVMContextRef = match self {
            Self::Context(context) => context,
            Self::Module(module) if !module.is_null() => query!(LLVMGetModuleContext(module)),
            Self::Value(value) if !value.is_null() => query!(LLVMGetValueContext(value)),
            Self::Block(block) => return Self::Value(block.cast()).context(),
            Self::Builder(builder) => query!(LLVMGetBuilderContext(builder)),
            Self::Type(ty) if !ty.is_null() => query!(LLVMGetTypeContext(ty)),
            Self::Metadata(metadata) if !metadata.is_null() => query!(ext::metadata_context(metadata)),
            Self::Record(record) if !record.is_null() => query!(ext::record_context(record)),
            Self::DiBuilder(builder) => query!(ext::dibuilder_context(builder)),
            _ => return None,
        };
        (!context.is_null()).then_some(context)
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
            LISTENERS.fetch_sub(1, Relaxed);
        }
    }
    SUPERVISED.fetch_add(1, Relaxed);
    LISTENERS.fetch_add(1, Relaxed);
    let _restore = Restore(SUPERVISOR.replace(Some(supervisor)));
    body()
}

/// It is told the context of each edit of any thread, or `None` if that may be any.
pub type Observer = fn(Option<LLVMContextRef>);

static OBSERVER: OnceLock<Observer> = OnceLock::new();

/// How many supervisors and observations there are, so that an ordinary edit reads one number.
static LISTENERS: AtomicUsize = AtomicUsize::new(0);

/// Starts an observation, which lasts until `stop_observing`. There is only one observer.
pub fn observe(observer: Observer) {
    OBSERVER.get_or_init(|| observer);
    LISTENERS.fetch_add(1, Relaxed);
}

pub fn stop_observing() {
    LISTENERS.fetch_sub(1, Relaxed);
}

#[inline(always)]
pub fn has_listeners() -> bool {
    !usually(LISTENERS.load(Relaxed) == 0)
}

#[cold]
#[inline(never)]
pub fn announce(subjects: &[Subject]) {
    if let Some(supervisor) = SUPERVISOR.get() {
        supervisor(subjects)
    }
    if let Some(observer) = OBSERVER.get() {
        observer(subjects.iter().find_map(|subject| subject.context()))
    }
}

#[inline(always)]
fn note(subjects: &[Subject]) {
    if has_listeners() {
        announce(subjects);
    }
    end_epoch()
}

/// For an edit that may fall anywhere. It is never refused.
#[inline(always)]
pub fn note_edit() {
    note(&[])
}

/// The same, for one that stays within a context.
pub fn note_edit_in(context: LLVMContextRef) {
    note(&[Subject::Context(context)])
}
