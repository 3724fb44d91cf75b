//! Lets LLVM rewrite IR (passes, linking, code generation), and retires the handles of what it removes.

use super::{
    long_call::{Outcome, long_call},
    table::{self, Class},
    watch::Watch,
};
use crate::{ir::scope::Scope, prelude::*};
use std::collections::HashSet;

/// A `long_call` that may change or delete anything in `scope`. A module that it consumes goes in `consumed`:
/// its own handle is retired, and what moves from it into `scope` survives.
pub fn rewrite<T>(scope: Scope, consumed: Option<Module>, body: impl FnOnce() -> T) -> Result<Outcome<T>> {
    let context = scope.context();
    let scopes = || [scope].into_iter().chain(consumed.map(Scope::Module));
    consumed.map_or(Ok(()), Module::ensure_disposable)?;
    scopes().try_for_each(Scope::ensure_self_contained)?;

    scopes().for_each(super::foreign::adopt);
    let mut exposed = vec![];
    for scope in scopes() {
        scope.for_each_local(|value| exposed.extend(table::lookup(value.address(), Class::Value).map(|_| value)));
    }
    let records: Vec<_> = scopes().flat_map(Scope::exposed_records).collect();
    let number = context.number();
    context.state(|state| state.phi_index.forget_searches());
    consumed.into_iter().for_each(Module::retire);

    let watch = Watch::new(&exposed);
    // Done inside the call, before a handler can run and make new objects at the freed addresses.
    let outcome = long_call(context, || {
        let value = body();
        let surviving: HashSet<_> = if records.is_empty() { HashSet::new() } else { scope.exposed_records().collect() };
        for record in records.iter().filter(|record| !surviving.contains(record)) {
            table::retire_late(*record, Class::DbgRecord, number);
        }
        value
    });
    super::printer::note_edit();
    if !super::context::is_ready(number) {
        // The context is poisoned, and its list of watches may be half changed.
        std::mem::forget(watch);
    }
    outcome
}
