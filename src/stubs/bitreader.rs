use super::llvm::memory_buffer::Buffer;
use crate::{backend::reading::read, prelude::*, runtime::resource::Lease};
use llvm_sys::bit_reader::*;

fn parse(context: Context, buffer: &Buffer) -> Result<Module> {
    read(context, c"Llvm_bitreader.Error", |module, _| query!(LLVMParseBitcodeInContext2(context, buffer.0, module)))
}

pub fn parse_bitcode(context: Context, buffer: Lease<Buffer>) -> Result<Module> {
    parse(context, &buffer)
}

/// Not lazy: a function that is yet to be loaded passes the verifier, and then crashes passes.
pub fn get_module(context: Context, buffer: Lease<Buffer>) -> Result<Module> {
    let module = parse(context, &buffer)?;
    buffer.consume();
    Ok(module)
}
