//! Objects that point into a context without belonging to it: builders, engines. One is freed before its
//! context, and by the thread that has the context, though the collector may drop it anywhere at any time.

use super::{call::Call, context::Context, error::Result, handle, lock, table::Handle};
use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

type Free = Box<dyn FnOnce() + Send>;

#[derive(Default)]
pub struct Attachments {
    held: HashMap<u64, Free>,
    abandoned: Vec<Free>,
    last_key: u64,
}

/// Dropping it leaves the object to be freed when the context next gains an attachment, or is disposed.
pub struct Attachment {
    owner: Arc<Mutex<Attachments>>,
    key: u64,
    context: Handle,
}

impl Context {
    /// Ties an object to this context. `free` runs once, while the context is whole.
    pub fn attach(self, free: impl FnOnce() + Send + 'static) -> Attachment {
        let owner = self.state(|state| state.attachments.clone());
        let mut attachments = lock(&owner);
        attachments.last_key += 1;
        let key = attachments.last_key;
        attachments.held.insert(key, Box::new(free));
        let abandoned = std::mem::take(&mut attachments.abandoned);
        drop(attachments);
        abandoned.into_iter().for_each(|free| free());
        Attachment { owner, key, context: self.identity().0 }
    }

    pub(super) fn free_attachments(self) {
        let owner = self.state(|state| state.attachments.clone());
        let Attachments { held, abandoned, .. } = std::mem::take(&mut *lock(&owner));
        held.into_values().chain(abandoned).for_each(|free| free());
    }
}

impl Attachment {
    /// The context, checked as an argument of the call. While it is alive, so is the object.
    pub fn context(&self, call: &mut Call) -> Result<Context> {
        handle::resolve(self.context, call)
    }
}

impl Drop for Attachment {
    fn drop(&mut self) {
        let mut attachments = lock(&self.owner);
        let free = attachments.held.remove(&self.key);
        attachments.abandoned.extend(free);
    }
}
