use crate::{
    prelude::*,
    runtime::{
        ffi::Receive,
        long_call::long_call,
        resource::{Lease, Owned, Resource},
    },
};
use std::{ffi::c_char, ptr::null_mut};

#[doc(alias = "Llvm.llmemorybuffer")]
pub struct Buffer(pub LLVMMemoryBufferRef);

// SAFETY: a buffer is never written, and belongs to no thread.
unsafe impl Send for Buffer {}
// SAFETY: as above.
unsafe impl Sync for Buffer {}

impl Resource for Buffer {
    type Raw = LLVMMemoryBuffer;
    const NOUN: &str = "memory buffer";

    fn raw(&self) -> LLVMMemoryBufferRef {
        self.0
    }

    fn adopt(raw: LLVMMemoryBufferRef) -> Option<Self> {
        Some(Self(raw))
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        query!(LLVMDisposeMemoryBuffer(self.0))
    }
}

impl Buffer {
    pub fn copy_of(contents: &[u8], name: &Text) -> Self {
        Self(query!(LLVMCreateMemoryBufferWithMemoryRangeCopy(
            contents.as_ptr().cast::<c_char>(),
            contents.len(),
            *name
        )))
    }

    pub fn contents(&self) -> &[u8] {
        let start: *const c_char = query!(LLVMGetBufferStart(self.0));
        let length: usize = query!(LLVMGetBufferSize(self.0));
        // SAFETY: the buffer keeps these bytes until it is dropped.
        if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(start.cast(), length) } }
    }
}

fn read(create: impl FnOnce(*mut LLVMMemoryBufferRef, *mut *mut c_char) -> bool) -> Result<Buffer> {
    let (mut buffer, mut message) = (null_mut(), null_mut());
    if long_call(None, || create(&raw mut buffer, &raw mut message))?.value {
        return Err(Error::exception(c"Llvm.IoError", Receive::<Bytes>::receive(message).0));
    }
    Ok(Buffer(buffer))
}

/// LLVM maps a large file, and would crash if it shrank later, so this keeps a copy.
pub fn of_file(path: Text) -> Result<Owned<Buffer>> {
    let mapped = read(|buffer, message| query!(LLVMCreateMemoryBufferWithContentsOfFile(path, buffer, message)))?;
    Ok(Owned(Buffer::copy_of(mapped.contents(), &path)))
}

pub fn of_stdin() -> Result<Owned<Buffer>> {
    read(|buffer, message| query!(LLVMCreateMemoryBufferWithSTDIN(buffer, message))).map(Owned)
}

pub fn of_string(name: Optional<Text>, contents: Bytes) -> Owned<Buffer> {
    Owned(Buffer::copy_of(&contents, &name.unwrap_or_default()))
}

pub fn as_string(buffer: Lease<Buffer>) -> Bytes {
    Bytes(buffer.contents().into())
}

pub fn dispose(buffer: Lease<Buffer>) {
    buffer.consume();
}
