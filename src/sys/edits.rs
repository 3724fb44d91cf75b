//! Tells whether any IR has changed since some result was worked out from it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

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
pub fn note_edit() {
    let epoch = EPOCH.load(Relaxed);
    if epoch % 2 == 1 {
        // Losing the race means that another thread has ended this epoch.
        let _ = EPOCH.compare_exchange(epoch, epoch + 1, Relaxed, Relaxed);
    }
}
