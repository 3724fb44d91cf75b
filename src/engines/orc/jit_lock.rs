//! A lock that one thread may take again, as a JIT's callbacks use the JIT. OCaml 4 has none without its threads library.

use super::jit::Jit;
use crate::{guard::long_call::blocking, ocaml::*, sys};
use std::sync::{Condvar, Mutex};

#[derive(Default)]
pub struct JitLock {
    /// The thread that has it, and how many times it has locked.
    holder: Mutex<Option<(libc::pthread_t, usize)>>,
    freed: Condvar,
}

pub fn lock(jit: &Jit) -> Result<()> {
    // SAFETY: it has no precondition.
    let this_thread = unsafe { libc::pthread_self() };
    let JitLock { holder, freed } = &jit.lock;
    loop {
        match &mut *sys::lock(holder) {
            Some((thread, _)) if *thread != this_thread => {}
            owner => {
                owner.get_or_insert((this_thread, 0)).1 += 1;
                return Ok(());
            }
        }
        blocking(None, || drop(freed.wait_while(sys::lock(holder), |holder| holder.is_some())))?;
    }
}

pub fn unlock(jit: &Jit) {
    let mut holder = sys::lock(&jit.lock.holder);
    *holder = holder.and_then(|(thread, depth)| (depth > 1).then_some((thread, depth - 1)));
    jit.lock.freed.notify_all();
}
