//! The lock on a JIT's records. It is in Rust, since OCaml 4 has no mutex without its threads library.
//!
//! A thread that holds the lock handles no signals, so that no handler can raise between two steps that must agree. It
//! may take the lock again, as a finaliser may use the JIT.

use super::jit::Jit;
use crate::{
    guard::long_call::blocking,
    ocaml::{runtime_lock, *},
    sys,
};
use std::{
    mem::zeroed,
    ptr::null_mut,
    sync::{Condvar, Mutex},
};

struct Holder {
    thread: usize,
    depth: usize,
    blocked_before: libc::sigset_t,
}

#[derive(Default)]
pub struct JitLock {
    holder: Mutex<Option<Holder>>,
    freed: Condvar,
}

pub fn this_thread() -> usize {
    thread_local!(static MARK: u8 = const { 0 });
    MARK.with(|mark| std::ptr::from_ref(mark) as usize)
}

/// Blocks all but faults, and returns what was blocked before. OCaml runs no handler for a signal that is blocked.
fn block_signals() -> libc::sigset_t {
    // SAFETY: a set is plain data, and these only fill the two here.
    unsafe {
        let (mut blocked, mut before) = (zeroed(), zeroed());
        libc::sigfillset(&mut blocked);
        for fault in [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGTRAP, libc::SIGFPE, libc::SIGABRT] {
            libc::sigdelset(&mut blocked, fault);
        }
        libc::pthread_sigmask(libc::SIG_BLOCK, &blocked, &mut before);
        before
    }
}

/// OCaml passes over a signal that came just before it was blocked, and looks again only when it takes its lock back.
fn look_again_for_signals() {
    // SAFETY: a stub holds the lock, and nothing happens in between.
    unsafe {
        runtime_lock::release();
        runtime_lock::acquire();
    }
}

pub fn lock(jit: &Jit) -> Result<()> {
    let (JitLock { holder, freed }, thread) = (&jit.lock, this_thread());
    loop {
        match &mut *sys::lock(holder) {
            Some(other) if other.thread != thread => {}
            own => {
                own.get_or_insert_with(|| Holder { thread, depth: 0, blocked_before: block_signals() }).depth += 1;
                return Ok(());
            }
        }
        blocking(None, || drop(freed.wait_while(sys::lock(holder), |holder| holder.is_some())))?;
    }
}

pub fn unlock(jit: &Jit) {
    let released = sys::lock(&jit.lock.holder).take_if(|holder| {
        holder.depth -= 1;
        holder.depth == 0
    });
    if let Some(Holder { blocked_before, .. }) = released {
        jit.lock.freed.notify_all();
        // SAFETY: it only reads the set.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &blocked_before, null_mut()) };
        look_again_for_signals();
    }
}
