ocaml_module!("Llvm_analysis");

use crate::{
    checks::validity::Unit,
    guard::{faults, long_call::long_call},
    stubs::prelude::*,
};
use std::{ffi::CStr, io::Write};

#[binding]
pub fn verify_module(module: Module) -> Result<Option<Bytes>> {
    Unit::Module(module).report()
}

#[binding]
pub fn function_report(function: Function) -> Result<Option<Bytes>> {
    Unit::Function(function).report()
}

#[binding(deep)]
pub fn verify_function(function: Function) -> bool {
    let unit = Unit::Function(function);
    unit.unverifiable().is_none() && !unit.is_broken()
}

fn assert_valid(unit: Unit, reason: &CStr) -> Result<()> {
    let Some(report) = unit.report()? else { return Ok(()) };
    // Nothing can be done about a closed standard error.
    let _ = std::io::stderr().write_all(&report);
    faults::end_process(reason)
}

#[binding]
pub fn assert_valid_module(module: Module) -> Result<()> {
    assert_valid(Unit::Module(module), c"Broken module found, compilation aborted!")
}

#[binding]
pub fn assert_valid_function(function: Function) -> Result<()> {
    assert_valid(Unit::Function(function), c"Broken function found, compilation aborted!")
}

family! {
    #[binding]
    |is_outline| (function: Function) -> Result<()> {
        Unit::Function(function).ensure_closed()?;
        Unit::Function(function).unprintable_call().map_or(Ok(()), |flaw| Err(misuse!(Invalid_ir, "{flaw}")))?;
        Ok(long_call(function.context(), || query!(ext::view_cfg(function, is_outline)))?.value)
    }
    view_function_cfg = false,
    view_function_cfg_only = true,
}
