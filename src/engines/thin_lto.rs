//! Checks what must hold before a module is summarised for ThinLTO.

use super::target::Target;
use crate::{
    checks::{
        module_lists,
        validity::{Unit, ensure_writable},
    },
    ir::*,
    ocaml::*,
    sys::*,
};

pub fn ensure_summarisable(module: Module) -> Result<()> {
    ensure_writable(module)?;
    Unit::Module(module).ensure_verified()?;
    module_lists::ensure_readable(module)?;
    if let Some::<Value>(alias) = query!(ext::baseless_alias(module)) {
        return Err(misuse!(Invalid_ir, "ThinLTO needs a function or a variable behind {}", alias.line()));
    }
    // The symbols of a module's assembly are found by parsing it.
    let assembly = Bytes::sized(|length| query!(LLVMGetModuleInlineAsm(module, length)));
    let triple: Bytes = query!(LLVMGetTarget(module));
    let can_parse = || -> bool {
        Target::for_triple(&Text::up_to_nul(&triple), c"").is_ok_and(|target| query!(ext::has_asm_parser(target)))
    };
    ensure!(
        assembly.is_empty() || can_parse(),
        Bad_state,
        "the module has assembly, and no registered target can read that of its triple, \"{triple}\""
    );
    Ok(())
}
