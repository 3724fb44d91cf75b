//! Objects that point into a context without belonging to it: builders, engines. One is freed before its
//! context, and by the thread that has the context, though the collector may drop it anywhere at any time.

use super::{handle, table::Handle};
use crate::{
    ir::objects::Context,
    ocaml::{call::Call, error::Result},
    sys::lock,
};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex};

type Free = Box<dyn FnOnce() + Send>;

type Shared = Arc<Mutex<Dependents>>;

#[derive(Default)]
struct Dependents {
    held: FxHashMap<u64, Free>,
    abandoned: Vec<Free>,
    last_key: u64,
}

/// Dropping it leaves the object to be freed when the context next gains a dependent, or is disposed.
pub struct Dependent {
    owner: Shared,
    key: u64,
    context: Handle,
}

impl Context {
    /// Ties an object to this context. `free` runs once, while the context is whole.
    pub fn add_dependent(self, free: impl FnOnce() + Send + 'static) -> Dependent {
        let owner = self.part(|shared: &mut Shared| shared.clone());
        let mut dependents = lock(&owner);
        dependents.last_key += 1;
        let key = dependents.last_key;
        dependents.held.insert(key, Box::new(free));
        let abandoned = std::mem::take(&mut dependents.abandoned);
        drop(dependents);
        abandoned.into_iter().for_each(|free| free());
        Dependent { owner, key, context: self.identity().0 }
    }

    pub(super) fn free_dependents(self) {
        let Some(owner) = self.existing_part(|shared: &mut Shared| shared.clone()) else { return };
        let Dependents { held, abandoned, .. } = std::mem::take(&mut *lock(&owner));
        held.into_values().chain(abandoned).for_each(|free| free());
    }
}

impl Dependent {
    /// The context, checked as an argument of the call. While it is alive, so is the object.
    pub fn context(&self, call: &mut Call) -> Result<Context> {
        handle::resolve(self.context, call)
    }
}

impl Drop for Dependent {
    fn drop(&mut self) {
        let mut dependents = lock(&self.owner);
        let free = dependents.held.remove(&self.key);
        dependents.abandoned.extend(free);
    }
}
