//! Contexts: their numbers in the table of handles, whether they may be used now, and what we keep for each.

use super::{
    diagnostics,
    handle::Handled,
    lending, parts,
    table::{self, Class, Handle},
    visit, watch,
};
use crate::{ir::*, ocaml::*, sys::*};
use std::sync::{
    Mutex,
    atomic::{AtomicU8, Ordering::*},
};

pub use parts::{existing_part, part};

pub type Number = u16;

/// The owner of what belongs to no context. It is always ready.
pub const NONE: Number = 0;

#[derive(Clone, Copy)]
pub enum Status {
    Ready,
    Busy,
    /// Busy, but open to the thread that LLVM has called back on.
    Visited,
    Poisoned,
    Dead,
}

static STATUS: [AtomicU8; 1 << Number::BITS] = [const { AtomicU8::new(Status::Ready as u8) }; 1 << Number::BITS];

#[inline(always)]
pub(super) fn has_status(context: Number, status: Status) -> bool {
    STATUS[usize::from(context)].load(Acquire) == status as u8
}

pub fn set_status(context: Number, status: Status) {
    STATUS[usize::from(context)].store(status as u8, Release);
}

pub fn set_status_unless_poisoned(context: Number, status: Status) {
    if !is_poisoned(context) {
        set_status(context, status)
    }
}

pub(super) fn is_visited_here(context: Number) -> bool {
    has_status(context, Status::Visited) && visit::is_under_way(context)
}

#[inline(always)]
pub fn is_ready(context: Number) -> bool {
    has_status(context, Status::Ready)
}

#[inline(always)]
pub fn is_dead(context: Number) -> bool {
    has_status(context, Status::Dead)
}

pub fn is_poisoned(context: Number) -> bool {
    has_status(context, Status::Poisoned)
}

/// Says why the context of some `noun` cannot be used now.
pub fn ensure_ready(context: Number, noun: &str) -> Result<()> {
    let subject = || if noun == Context::NOUN { "this context".into() } else { format!("the context of this {noun}") };
    ensure!(!is_dead(context), Dead, "{} was disposed{}", subject(), lending::other_fate());
    ensure!(!is_poisoned(context), Fatal, "{} is unusable after a fatal error in LLVM", subject());
    let is_free = is_ready(context) || is_visited_here(context);
    ensure!(is_free, Busy, "{} is busy in another call, on another thread or below this callback", subject());
    Ok(())
}

/// Marks a ready context busy.
pub fn occupy(context: Number) -> Result<()> {
    if is_visited_here(context) {
        return Ok(set_status(context, Status::Busy));
    }
    let status = &STATUS[usize::from(context)];
    while status.compare_exchange(Status::Ready as u8, Status::Busy as u8, Acquire, Relaxed).is_err() {
        ensure_ready(context, Context::NOUN)?;
    }
    Ok(())
}

/// Undoes `occupy`.
pub fn vacate(context: Number) {
    set_status_unless_poisoned(context, if visit::is_under_way(context) { Status::Visited } else { Status::Ready })
}

struct Numbers {
    /// The highest that has been given out.
    last: Number,
    /// Those of disposed contexts, whose entries are still in the table.
    released: Vec<Number>,
    swept: Vec<Number>,
}

static NUMBERS: Mutex<Numbers> = Mutex::new(Numbers { last: NONE, released: vec![], swept: vec![] });

impl Numbers {
    /// Disposing a context leaves its entries in the table. They are swept, for all at once, when numbers run out.
    fn take(&mut self) -> Result<Number> {
        if let Some(fresh) = self.last.checked_add(1) {
            self.last = fresh;
            return Ok(fresh);
        }
        if self.swept.is_empty() && !self.released.is_empty() {
            self.swept = std::mem::take(&mut self.released);
            let mut is_swept = vec![false; STATUS.len()];
            self.swept.iter().for_each(|&number| is_swept[usize::from(number)] = true);
            table::sweep(|number| is_swept[usize::from(number)]);
        }
        self.swept
            .pop()
            .ok_or_else(|| misuse!(Out_of_range, "{} contexts are alive, the limit: dispose some", Number::MAX))
    }
}

impl Context {
    /// The context's number, given now if we have not met it before.
    pub fn register(self) -> Result<Number> {
        if let Some((_, number)) = table::lookup(self.address(), Class::Context) {
            return Ok(number);
        }
        let number = self.give_number()?;
        diagnostics::install(self, number);
        Ok(number)
    }

    pub(super) fn give_number(self) -> Result<Number> {
        let number = lock(&NUMBERS).take()?;
        set_status(number, Status::Ready);
        table::expose(self.address(), Class::Context, number);
        watch::read_oracle_switch();
        Ok(number)
    }

    pub(super) fn identity(self) -> (Handle, Number) {
        table::lookup(self.address(), Class::Context).expect("an argument's context is registered")
    }

    pub fn number(self) -> Number {
        self.identity().1
    }

    pub fn part<Part: Default + Send + 'static, T>(self, access: impl FnOnce(&mut Part) -> T) -> T {
        part(self.number(), access)
    }

    pub fn existing_part<Part: 'static, T>(self, access: impl FnOnce(&mut Part) -> T) -> Option<T> {
        existing_part(self.number(), access)
    }

    /// Kills every handle of the context and drops its state, then lets `free` dispose it.
    pub(super) fn end(self, free: impl FnOnce()) {
        let number = self.number();
        set_status(number, Status::Dead);
        parts::drop_all(number);
        free();
        lock(&NUMBERS).released.push(number);
    }
}
