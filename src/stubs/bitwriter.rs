ocaml_module!("Llvm_bitwriter");

use crate::{
    checks::validity::ensure_writable,
    engines::output,
    guard::long_call::long_call_then,
    lifetime::{buffer::Buffer, resource::Owned},
    stubs::prelude::*,
};
use llvm_sys::bit_writer::*;
use std::{fs::File, mem::ManuallyDrop, os::fd::FromRawFd};

#[ocaml_name("Unix.file_descr")]
pub type Descriptor = i32;

fn bitcode(module: Module) -> Result<Buffer> {
    ensure_writable(module)?;
    Ok(long_call_then(module.context(), || query!(LLVMWriteBitcodeToMemoryBuffer(module)), Buffer)?.value)
}

#[binding]
pub fn write_bitcode_to_memory_buffer(module: Module) -> Result<Owned<Buffer>> {
    bitcode(module).map(Owned)
}

#[binding]
pub fn write_bitcode_file(module: Module, path: Text) -> Result<bool> {
    let bitcode = bitcode(module)?;
    let Ok(file) = output::create(module.context(), &path)? else { return Ok(false) };
    Ok(output::write(&file, bitcode.contents())?.is_ok())
}

#[binding]
pub fn write_bitcode_to_fd(_unbuffered: Optional<bool>, module: Module, descriptor: Descriptor) -> Result<bool> {
    // SAFETY: it is only written to and never closed, so one that is not open just gives an error.
    let file = ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) });
    Ok(output::write(&file, bitcode(module)?.contents())?.is_ok())
}
