//! Lets LLVM rewrite IR (passes, linking, code generation), and marks the handles of what it removes as dead.

use super::{
    faults::Abandonable,
    long_call::{Outcome, long_call_then},
};
use crate::{
    ir::*,
    lifetime::{
        analyses, foreign,
        handle::Handles,
        record, records,
        scope::Scope,
        table::{self, Class},
        visit,
        watch::Watch,
    },
    ocaml::*,
    sys::*,
};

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
    let mut rewrite = Rewrite::within(scope);
    rewrite.cover(scope)?;
    consumed.map_or(Ok(()), |module| rewrite.consume(module))?;
    rewrite.run(body, finish)
}

/// A rewrite that is told what may die in it, and so costs no walk of the rest.
pub struct Rewrite {
    home: Scope,
    watch: Watch,
    records: Vec<table::Handle>,
    consumed: Vec<Module>,
}

impl Rewrite {
    /// `home` outlives the rewrite, and then holds all that survives it. Nothing is watched yet.
    pub fn within(home: Scope) -> Self {
        Self { home, watch: Watch::new(home.context().number()), records: vec![], consumed: vec![] }
    }

    /// Lets one instruction, block or parameter die. A callback may ask for this during the run.
    pub fn watch(&self, value: Value) {
        foreign::adopt_value(value);
        // A watch also frees the debug records at the end of an unfinished block.
        let is_unfinished = || Block::cast(value).is_some_and(|block| block.terminator().is_none());
        if table::lookup(value.address(), Class::Value).is_some() || is_unfinished() {
            self.watch.add(value);
        }
    }

    /// Lets anything in `scope` die. It refuses if something outside uses that.
    pub fn cover(&mut self, scope: Scope) -> Result<()> {
        scope.ensure_self_contained()?;
        foreign::adopt(scope);
        scope.for_each_local(|value| self.watch(value));
        self.records.extend(records::exposed(scope));
        Ok(())
    }

    /// Covers a module that the run will free.
    pub fn consume(&mut self, module: Module) -> Result<()> {
        module.ensure_disposable()?;
        self.consumed.push(module);
        self.cover(Scope::Module(module))
    }

    /// As `long_call_then`. It is called once.
    pub fn run<T: Copy, U>(&self, body: impl Abandonable<T>, finish: impl FnOnce(T) -> U) -> Result<Outcome<U>> {
        visit::ensure_editable(self.home)?;
        let context = self.home.context();
        let number = context.number();
        analyses::release(number);
        self.consumed.iter().for_each(|module| module.retire());
        // Records are retired before a handler can run and make new objects at the freed addresses.
        long_call_then(context, body, |value| {
            record::note_rewrite(number);
            if !self.records.is_empty() {
                let surviving: Handles = records::surviving(self.home).into_iter().collect();
                for record in self.records.iter().filter(|record| !surviving.contains(record)) {
                    table::retire_late(*record, Class::DbgRecord, number);
                }
            }
            let () = query!(ext::print_pass_times());
            finish(value)
        })
    }
}
