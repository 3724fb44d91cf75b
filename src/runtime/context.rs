//! Contexts: their numbers in the table of handles, whether they may be used now, and what we keep for each.

use super::{
    attachment::Attachments,
    diagnostics::{self, Diagnostics},
    error::Result,
    ffi::Object,
    handle::Handled,
    lock,
    printer::Numbering,
    table::{self, Class, Handle},
    watch::{self, Tracker},
};
use crate::ir::{objects::Module, phi_index::PhiIndex, temporaries::Temporaries, types::Type};
use llvm_sys::LLVMContext;
use std::{
    collections::{HashMap, HashSet},
    ptr::NonNull,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU8, Ordering::*},
    },
};

#[doc(alias = "Llvm.llcontext")]
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub struct Context(NonNull<LLVMContext>);

// SAFETY: a transparent pointer.
unsafe impl Object for Context {
    type Raw = LLVMContext;
}

// SAFETY: a context serves one thread at a time, which its status enforces.
unsafe impl Send for Context {}

impl Handled for Context {
    const CLASS: Class = Class::Context;
    const NOUN: &str = "context";
    const FATE: &str = "was disposed";
    fn own_context(self) -> Option<Context> {
        Some(self)
    }
}

pub type Number = u16;

/// The owner of what belongs to no context. It is always ready.
pub const NONE: Number = 0;

#[derive(Clone, Copy)]
pub(super) enum Status {
    Ready,
    Busy,
    Poisoned,
    Dead,
}

static STATUS: [AtomicU8; 1 << Number::BITS] = [const { AtomicU8::new(Status::Ready as u8) }; 1 << Number::BITS];

#[inline(always)]
fn has_status(context: Number, status: Status) -> bool {
    STATUS[usize::from(context)].load(Acquire) == status as u8
}

pub(super) fn set_status(context: Number, status: Status) {
    STATUS[usize::from(context)].store(status as u8, Release);
}

#[inline(always)]
pub fn is_ready(context: Number) -> bool {
    has_status(context, Status::Ready)
}

#[inline(always)]
pub fn is_dead(context: Number) -> bool {
    has_status(context, Status::Dead)
}

/// Says why the context of some `noun` cannot be used now.
pub fn ensure_ready(context: Number, noun: &str) -> Result<()> {
    let subject = || if noun == Context::NOUN { "this context".into() } else { format!("the context of this {noun}") };
    ensure!(!is_dead(context), Dead, "{} was disposed", subject());
    ensure!(!has_status(context, Status::Poisoned), Fatal, "{} is unusable after a fatal error in LLVM", subject());
    ensure!(is_ready(context), Busy, "{} is busy in another call, on another thread or below this callback", subject());
    Ok(())
}

/// Marks a ready context busy.
pub(super) fn occupy(context: Number) -> Result<()> {
    let status = &STATUS[usize::from(context)];
    while status.compare_exchange(Status::Ready as u8, Status::Busy as u8, Acquire, Relaxed).is_err() {
        ensure_ready(context, Context::NOUN)?;
    }
    Ok(())
}

/// What we know about a context beside what LLVM does.
#[derive(Default)]
pub struct State {
    pub skips_type_checks: bool,
    /// Whether OCaml has seen a debug record, without which none needs retiring.
    pub has_records: bool,
    /// Each module that OCaml has seen, with what owns it if the user does not.
    pub modules: HashMap<Module, Option<&'static str>>,
    /// Instructions and blocks that had no parent at some time.
    pub loose: Handles,
    /// Each `indirectbr` whose record of its spare room is known to be right.
    pub measured_branches: Handles,
    pub phi_index: PhiIndex,
    /// The members' types in each constant that was made of a struct before it had a body.
    pub early_constants: HashMap<Type, HashSet<Vec<Type>>>,
    pub temporaries: Temporaries,
    pub(super) trackers: HashMap<usize, Tracker>,
    pub(super) numbering: Numbering,
    pub(super) diagnostics: Diagnostics,
    pub(super) attachments: Arc<Mutex<Attachments>>,
}

pub type Handles = HashSet<Handle>;

struct Registry {
    /// Indexed by number.
    states: Vec<Option<Arc<Mutex<State>>>>,
    free: Vec<Number>,
}

static REGISTRY: Mutex<Registry> = Mutex::new(Registry { states: vec![], free: vec![] });

impl Registry {
    /// Disposing a context leaves its entries in the table. They are swept, for all at once, when numbers run out.
    fn take_number(&mut self) -> Result<Number> {
        if let Ok(fresh) = Number::try_from(self.states.len().max(1)) {
            self.states.resize(usize::from(fresh) + 1, None);
            return Ok(fresh);
        }
        if self.free.is_empty() {
            let is_free = |number: Number| number != NONE && self.states[usize::from(number)].is_none();
            let free: Vec<_> = (0..=Number::MAX).filter(|&number| is_free(number)).collect();
            ensure!(!free.is_empty(), Out_of_range, "{} contexts are alive, the limit: dispose some", Number::MAX);
            table::sweep(is_free);
            self.free = free;
        }
        Ok(self.free.pop().expect("there is a free number"))
    }
}

/// Reads or changes a context's state. `access` must not ask for that state again.
pub fn state<T>(context: Number, access: impl FnOnce(&mut State) -> T) -> T {
    let state = lock(&REGISTRY).states[usize::from(context)].clone().expect("the context is alive");
    access(&mut lock(&state))
}

impl Context {
    /// The context's number, given now if we have not met it before.
    pub fn register(self) -> Result<Number> {
        if let Some((_, number)) = table::lookup(self.address(), Class::Context) {
            return Ok(number);
        }
        let mut registry = lock(&REGISTRY);
        let number = registry.take_number()?;
        registry.states[usize::from(number)] = Some(Arc::default());
        drop(registry);
        set_status(number, Status::Ready);
        table::expose(self.address(), Class::Context, number);
        diagnostics::install(self, number, false);
        watch::read_oracle_switch();
        Ok(number)
    }

    pub(super) fn identity(self) -> (Handle, Number) {
        table::lookup(self.address(), Class::Context).expect("an argument's context is registered")
    }

    pub fn number(self) -> Number {
        self.identity().1
    }

    pub fn state<T>(self, access: impl FnOnce(&mut State) -> T) -> T {
        state(self.number(), access)
    }

    #[cold]
    pub fn checks_types(self) -> bool {
        !self.state(|state| state.skips_type_checks)
    }

    /// Kills every handle of the context and drops its state, then lets `free` dispose it.
    pub(super) fn end(self, free: impl FnOnce()) {
        let number = self.number();
        set_status(number, Status::Dead);
        drop(state(number, std::mem::take));
        free();
        lock(&REGISTRY).states[usize::from(number)] = None;
    }
}
