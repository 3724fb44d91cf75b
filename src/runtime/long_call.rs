//! Calls that take long or may fail inside LLVM: they run without the runtime lock, and a fatal error raises.

use super::{
    call::panicked,
    context::{self, Status},
    diagnostics, lock,
};
use crate::prelude::*;
use std::{
    cell::{Cell, RefCell},
    ffi::{c_char, c_void},
    io::Write,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Mutex, Once},
};

unsafe extern "C" {
    /// Unlike the plain form it runs no signal handler, which could raise past our clean-up.
    pub fn caml_enter_blocking_section_no_pending();
    /// Runs `body` above a `setjmp`, to which a fatal error or a crash jumps.
    fn llvmrs_ext_guarded(body: extern "C" fn(*mut c_void), data: *mut c_void);
    fn llvmrs_ext_on_fatal_error(report: extern "C" fn(*const c_char, bool));
}

thread_local! {
    static FATAL_ERRORS: Cell<usize> = const { Cell::new(0) };
    static FATAL_REASON: RefCell<Bytes> = RefCell::default();
}

static FATAL_HANDLER: Mutex<Option<Closure<Bytes, ()>>> = Mutex::new(None);

/// How many fatal errors this thread has survived.
pub(super) fn fatal_errors() -> usize {
    FATAL_ERRORS.get()
}

pub fn set_fatal_handler(handler: Option<Closure<Bytes, ()>>) {
    catch_fatal_errors();
    *lock(&FATAL_HANDLER) = handler;
}

fn catch_fatal_errors() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| query!(llvmrs_ext_on_fatal_error(on_fatal_error as extern "C" fn(_, _))));
}

/// When this returns, the C++ jumps back to the guard if there is one, and otherwise LLVM ends the process.
extern "C" fn on_fatal_error(reason: *const c_char, is_guarded: bool) {
    let reason: Bytes = super::ffi::Receive::receive(reason);
    if is_guarded {
        FATAL_REASON.set(reason);
    } else if !matches!(tell_user(&reason), Ok(true)) {
        let _ = std::io::stderr().write_all(&[b"LLVM ERROR: ", &*reason, b"\n"].concat());
    }
}

/// Calls the user's handler, and says whether there is one.
fn tell_user(reason: &Bytes) -> Result<bool> {
    let handler = lock(&FATAL_HANDLER).clone();
    handler.map_or(Ok(false), |handler| handler.call(reason.clone()).map(|()| true))
}

/// `None` means a fatal error, whose jump drops nothing that `body` owns.
fn guarded<T>(body: impl FnOnce() -> T) -> Option<std::thread::Result<T>> {
    extern "C" fn run(step: *mut c_void) {
        // SAFETY: the pointer to `step` below.
        unsafe { (*step.cast::<&mut dyn FnMut()>())() }
    }
    catch_fatal_errors();
    let (mut body, mut result) = (Some(body), None);
    let mut step: &mut dyn FnMut() = &mut || result = body.take().map(|body| catch_unwind(AssertUnwindSafe(body)));
    // SAFETY: `step` never unwinds.
    with_room(|| unsafe { llvmrs_ext_guarded(run, (&raw mut step).cast()) });
    result
}

fn unlocked<T>(body: impl FnOnce() -> T) -> Option<std::thread::Result<T>> {
    // SAFETY: a stub holds the lock, `body` touches no OCaml value, and `guarded` never unwinds.
    unsafe {
        caml_enter_blocking_section_no_pending();
        let result = guarded(body);
        ocaml_sys::caml_leave_blocking_section();
        result
    }
}

/// For a call whose fatal error is LLVM's way to refuse, and leaves nothing half changed: the error is its reason,
/// and nothing is poisoned. `body` owns nothing.
pub fn attempt<T>(body: impl FnOnce() -> T) -> std::result::Result<T, Bytes> {
    let result = guarded(body).ok_or_else(|| Bytes(FATAL_REASON.take().trim_ascii_end().into()))?;
    Ok(result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}

/// What a long call returned, and the errors that LLVM reported on the way.
pub struct Outcome<T> {
    pub value: T,
    pub errors: Option<Bytes>,
}

/// Runs `body`, which calls LLVM and owns nothing, with `context` busy until its diagnostics are delivered.
/// A fatal error poisons the context, and whatever else this call has a turn on.
pub fn long_call<T>(context: impl Into<Option<Context>>, body: impl FnOnce() -> T) -> Result<Outcome<T>> {
    let number = context.into().map(Context::number);
    number.map_or(Ok(()), context::occupy)?;
    let set_status = |status| number.into_iter().for_each(|number| context::set_status(number, status));
    let Some(result) = unlocked(body) else {
        FATAL_ERRORS.set(FATAL_ERRORS.get() + 1);
        set_status(Status::Poisoned);
        let reason = FATAL_REASON.take();
        tell_user(&reason)?;
        return Err(misuse!(Fatal, "fatal error in LLVM: {}", String::from_utf8_lossy(reason.trim_ascii_end())));
    };
    let errors = number.map_or(Ok(None), diagnostics::deliver);
    set_status(Status::Ready);
    Ok(Outcome { value: result.map_err(panicked)?, errors: errors? })
}
