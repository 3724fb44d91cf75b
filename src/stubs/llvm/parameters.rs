use crate::{checks::alignment::valid_alignment, stubs::prelude::*};

#[binding]
pub fn params(function: Function) -> Array<Argument> {
    function.arguments().collect()
}

#[binding]
pub fn param(function: Function, index: u32) -> Result<Argument> {
    let count: u32 = query!(LLVMCountParams(function));
    ensure!(index < count, Out_of_range, "index {index} is out of range: {} has {count} parameters", function.line());
    Ok(query!(LLVMGetParam(function, index)))
}

#[binding]
pub fn set_param_alignment(bytes: u32, parameter: Argument) -> Result<()> {
    valid_alignment(bytes.into(), *parameter)?;
    Ok(ffi!(LLVMSetParamAlignment(parameter, bytes)))
}
