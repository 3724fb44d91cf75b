//! Finds LLVM's analyses of a function, after checking that the function is valid.

use crate::{
    checks::validity::{Unit, summary},
    guard::{faults::Abandonable, long_call::long_call},
    ir::*,
    lifetime::{analyses::with_kept, scope::Scope},
    ocaml::*,
};
use std::ffi::c_void;

/// Verifying a function walks all the debug types that it leads to. After this many, the module is verified at once.
const VERIFIED_SINGLY: usize = 16;

/// The analyses of one function. It is good until the stub that made it returns.
#[derive(Clone, Copy)]
pub struct Analyses {
    pub function: Function,
    /// A `FunctionAnalysisManager`.
    pub manager: *mut c_void,
    /// While this stays the same, so do the manager's results.
    pub serial: u64,
}

impl Analyses {
    fn unchecked(function: Function) -> Self {
        with_kept(function.context(), |kept| Self { function, manager: kept.manager(function), serial: kept.serial })
    }

    /// Those that had this serial number, if they are still good.
    pub fn kept(function: Function, serial: u64) -> Option<Self> {
        Some(Self::unchecked(function)).filter(|analyses| analyses.serial == serial)
    }

    pub fn of(function: Function) -> Result<Self> {
        let context = function.context();
        if !with_kept(context, |kept| kept.fit.contains(&function)) {
            ensure!(function.blocks().next().is_some(), Bad_state, "{} has no body to analyse", function.line());
            let is_trusted = context.checks_types() && with_kept(context, |kept| kept.is_from_pipeline(function));
            if !is_trusted && !is_all_valid(function.module().expect("a function is in a module"))? {
                ensure_valid(function)?;
            }
            Scope::from(function).ensure_self_contained()?;
            with_kept(context, |kept| kept.fit.insert(function));
        }
        Ok(Self::unchecked(function))
    }

    pub fn around_block(block: Block) -> Result<Self> {
        Self::of(block.placed()?)
    }

    pub fn around(instruction: Instruction) -> Result<Self> {
        Self::around_block(instruction.placed()?)
    }

    /// Refuses a value that no instruction of the function could use.
    pub fn ensure_in_scope(self, value: Value) -> Result<()> {
        let is_in_scope = match value.module() {
            module if value.is_constant() => module.is_none() || module == self.function.module(),
            _ => value.enclosing_function() == Some(self.function),
        };
        ensure!(is_in_scope, Bad_state, "{} is outside {}, which is analysed", value.line(), self.function.line());
        Ok(())
    }

    /// Runs a question, which may take long and recurse deeply.
    pub fn ask<T: Copy>(self, question: impl Abandonable<T>) -> Result<T> {
        Ok(long_call(self.function.context(), question)?.value)
    }
}

/// False too while it is not worth finding out.
fn is_all_valid(module: Module) -> Result<bool> {
    match with_kept(module.context(), |kept| (kept.verdicts.get(&module).copied(), kept.fit.len())) {
        (Some(known), _) => Ok(known),
        (None, ..VERIFIED_SINGLY) => Ok(false),
        (None, _) => {
            let is_valid = Unit::Module(module).report()?.is_none();
            with_kept(module.context(), |kept| kept.verdicts.insert(module, is_valid));
            Ok(is_valid)
        }
    }
}

/// No switch lifts this, as the analyses follow the IR without looking.
fn ensure_valid(function: Function) -> Result<()> {
    let Some(report) = Unit::Function(function).own_report()? else { return Ok(()) };
    Err(misuse!(Invalid_ir, "{} is invalid or unfinished: {}", function.line(), summary(&report)))
}
