ocaml_module!("MemoryBuffer");

use crate::{
    guard::long_call::long_call,
    lifetime::{
        buffer::Buffer,
        resource::{Lease, Owned},
    },
    stubs::prelude::*,
};
use std::{ffi::c_char, ptr::null_mut};

fn read(create: impl FnOnce(*mut LLVMMemoryBufferRef, *mut *mut c_char) -> bool) -> Result<Buffer> {
    let (mut buffer, mut message) = (null_mut(), null_mut());
    if long_call(None, || create(&raw mut buffer, &raw mut message))?.value {
        return Err(Error::exception(c"Llvm.IoError", Bytes::take(message).0));
    }
    Ok(Buffer(buffer))
}

/// LLVM maps a large file, and would crash if it shrank later, so this keeps a copy.
#[binding]
pub fn of_file(path: Text) -> Result<Owned<Buffer>> {
    let mapped = read(|buffer, message| query!(LLVMCreateMemoryBufferWithContentsOfFile(path, buffer, message)))?;
    Ok(Owned(Buffer::copy_of(mapped.contents(), &path)))
}

#[binding]
pub fn of_stdin() -> Result<Owned<Buffer>> {
    read(|buffer, message| query!(LLVMCreateMemoryBufferWithSTDIN(buffer, message))).map(Owned)
}

#[binding]
pub fn of_string(name: Optional<Text>, contents: Bytes) -> Owned<Buffer> {
    Owned(Buffer::copy_of(&contents, &name.unwrap_or_default()))
}

#[binding]
pub fn as_string(buffer: Lease<Buffer>) -> Bytes {
    Bytes(buffer.contents().into())
}

#[binding]
pub fn dispose(buffer: Lease<Buffer>) {
    buffer.consume();
}
