//! What the JIT asks of a module before taking it.

use crate::backend::machine::Machine;
use crate::checks::codegen::compilable;
use crate::prelude::*;
use crate::runtime::collected::Collected;

/// Its functions, variables, aliases and ifuncs.
pub fn globals(module: Module) -> List<Global> {
    List(module.globals().collect())
}

/// Refuses valid IR that is known to be fatal to `machine`'s back end.
pub fn check_compilable(module: Module, machine: Collected<Machine>) -> Result<()> {
    compilable(module, machine.raw).map_err(|problem| misuse!(Unsupported, "{problem}"))
}
