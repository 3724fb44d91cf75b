//! Lets LLVM rewrite IR (passes, linking, code generation), and retires the handles of what it removes.

use super::{
    faults::Abandonable,
    long_call::{Outcome, long_call_then},
};
use crate::{
    ir::*,
    lifetime::{
        context, foreign, phi_index, records,
        scope::Scope,
        table::{self, Class},
        watch::Watch,
    },
    ocaml::*,
    sys::*,
};
use std::collections::HashSet;

/// A `long_call` that may change or delete anything in `scope`. A module that it consumes goes in `consumed`:
/// its own handle is retired, and what moves from it into `scope` survives.
pub fn rewrite<T: Copy>(scope: Scope, consumed: Option<Module>, body: impl Abandonable<T>) -> Result<Outcome<T>> {
    rewrite_then(scope, consumed, body, |value| value)
}

/// `rewrite`, with a `finish` as in `long_call_then`.
pub fn rewrite_then<T: Copy, U>(
    scope: Scope,
    consumed: Option<Module>,
    body: impl Abandonable<T>,
    finish: impl FnOnce(T) -> U,
) -> Result<Outcome<U>> {
    let context = scope.context();
    let scopes = || [scope].into_iter().chain(consumed.map(Scope::Module));
    consumed.map_or(Ok(()), Module::ensure_disposable)?;
    scopes().try_for_each(Scope::ensure_self_contained)?;

    scopes().for_each(foreign::adopt);
    let mut exposed = vec![];
    for scope in scopes() {
        scope.for_each_local(|value| exposed.extend(table::lookup(value.address(), Class::Value).map(|_| value)));
    }
    let records: Vec<_> = scopes().flat_map(records::exposed).collect();
    let number = context.number();
    phi_index::forget_searches(context);
    consumed.into_iter().for_each(Module::retire);

    let watch = Watch::new(&exposed);
    // Records are retired before a handler can run and make new objects at the freed addresses.
    let outcome = long_call_then(context, body, |value| {
        let surviving: HashSet<_> =
            if records.is_empty() { HashSet::new() } else { records::exposed(scope).into_iter().collect() };
        for record in records.iter().filter(|record| !surviving.contains(record)) {
            table::retire_late(record.handle, Class::DbgRecord, number);
        }
        finish(value)
    });
    edits::note_edit();
    if !context::is_ready(number) {
        // The context is poisoned, and its list of watches may be half changed.
        std::mem::forget(watch);
    }
    outcome
}
