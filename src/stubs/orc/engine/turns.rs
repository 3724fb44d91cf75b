//! A lock that one thread may take again, as a JIT's callbacks use the JIT. OCaml 4 has none without its threads library.

use super::jit::Jit;
use crate::prelude::*;
use crate::runtime::{self, collected::Collected, long_call::long_call};
use std::sync::{Condvar, Mutex};

#[derive(Default)]
pub struct Turns {
    /// The thread whose turn it is, and how many times it has locked.
    holder: Mutex<Option<(libc::pthread_t, usize)>>,
    freed: Condvar,
}

pub fn lock(jit: Collected<Jit>) -> Result<()> {
    // SAFETY: it has no precondition.
    let this_thread = unsafe { libc::pthread_self() };
    let Turns { holder, freed } = &jit.turns;
    loop {
        match &mut *runtime::lock(holder) {
            Some((thread, _)) if *thread != this_thread => {}
            turn => {
                turn.get_or_insert((this_thread, 0)).1 += 1;
                return Ok(());
            }
        }
        long_call(None, || drop(freed.wait_while(runtime::lock(holder), |holder| holder.is_some())))?;
    }
}

pub fn unlock(jit: Collected<Jit>) {
    let mut holder = runtime::lock(&jit.turns.holder);
    *holder = holder.and_then(|(thread, depth)| (depth > 1).then_some((thread, depth - 1)));
    jit.turns.freed.notify_all();
}
