//! The stubs of `Llvm_object`. A file is an OCaml string, which each call opens anew, so nothing here outlives a call.

ocaml_module!("Llvm_object");

use crate::{
    guard::faults::{Abandonable, attempt},
    lifetime::{buffer::Buffer, resource::Lease},
    stubs::prelude::*,
};
use llvm_sys::object::*;
use std::{ffi::c_char, ptr::null_mut};

variant! {
    #[ocaml_name("Llvm_object.BinaryType.t")]
    #[llvm(LLVMBinaryType)]
    pub enum BinaryType {
        Archive = LLVMBinaryTypeArchive, MachOUniversalBinary = LLVMBinaryTypeMachOUniversalBinary,
        COFFImportFile = LLVMBinaryTypeCOFFImportFile, WinRes = LLVMBinaryTypeWinRes, COFF = LLVMBinaryTypeCOFF,
        ELF32L = LLVMBinaryTypeELF32L, ELF32B = LLVMBinaryTypeELF32B, ELF64L = LLVMBinaryTypeELF64L,
        ELF64B = LLVMBinaryTypeELF64B, MachO32L = LLVMBinaryTypeMachO32L, MachO32B = LLVMBinaryTypeMachO32B,
        MachO64L = LLVMBinaryTypeMachO64L, MachO64B = LLVMBinaryTypeMachO64B, Wasm = LLVMBinaryTypeWasm,
        Offload = LLVMBinaryTypeOffload, DXContainer = LLVMBinaryTypeDXcontainer,
    }
}

fn failure(message: impl Into<Vec<u8>>) -> Error {
    Error::exception(c"Llvm_object.Error", message)
}

/// LLVM finds most damage only when it comes to it, and then has a fatal error.
fn reading<T: Copy>(body: impl Abandonable<T>) -> Result<T> {
    attempt(body).map_err(|reason| failure(reason.0))
}

/// An object of LLVM's, and the function that frees it.
struct Held<R>(*mut R, unsafe extern "C" fn(*mut R));

impl<R> Drop for Held<R> {
    fn drop(&mut self) {
        let Self(raw, free) = *self;
        query!(free(raw))
    }
}

/// Runs a function that makes a binary, or else stores a message.
fn made(make: impl FnOnce(*mut *mut c_char) -> LLVMBinaryRef) -> Result<Held<LLVMOpaqueBinary>> {
    let mut message = null_mut();
    let raw = reading(|| make(&raw mut message))?;
    if raw.is_null() { Err(failure(Bytes::take(message).0)) } else { Ok(Held(raw, LLVMDisposeBinary)) }
}

fn with_binary<T>(bytes: Bytes, read: impl FnOnce(LLVMBinaryRef) -> Result<T>) -> Result<T> {
    let buffer = Buffer::copy_of(&bytes, &Text::default());
    drop(bytes);
    // With no context, bitcode is not taken for an object file.
    let file = made(|message| query!(LLVMCreateBinary(buffer.0, null_mut::<LLVMContext>(), message)))?;
    read(file.0)
}

fn with_object<T>(bytes: Bytes, read: impl FnOnce(LLVMBinaryRef) -> Result<T>) -> Result<T> {
    with_binary(bytes, |file| match query!(ext::binary_is_object(file)) {
        true => read(file),
        false => Err(failure("this is a container or a resource, not an object file")),
    })
}

fn type_of(file: LLVMBinaryRef) -> Result<BinaryType> {
    match query!(ext::binary_has_type(file)) {
        true => query!(LLVMBinaryGetType(file)),
        false => Err(failure("LLVM's C interface does not support this file's format")),
    }
}

#[binding]
pub fn create_binary(buffer: Lease<Buffer>) -> Bytes {
    Bytes(buffer.contents().into())
}

#[binding]
pub fn binary_type(bytes: Bytes) -> Result<BinaryType> {
    with_binary(bytes, type_of)
}

#[binding]
pub fn object_for_arch(arch: Text, bytes: Bytes) -> Result<Bytes> {
    with_binary(bytes, |file| {
        if type_of(file)? != BinaryType::MachOUniversalBinary {
            return Err(failure("this is not a Mach-O universal binary"));
        }
        let part = made(|message| query!(LLVMMachOUniversalBinaryCopyObjectForArch(file, arch, arch.len(), message)))?;
        Ok(Bytes(Buffer(query!(LLVMBinaryCopyMemoryBuffer(part.0))).contents().into()))
    })
}

/// Reads each place of an iterator, which is null if there are none.
fn walk<R, T>(
    at: Held<R>,
    is_at_end: impl Fn(*mut R) -> bool,
    advance: unsafe extern "C" fn(*mut R),
    read: impl Fn(*mut R) -> Result<T>,
) -> Result<Array<T>> {
    let mut items = vec![];
    while !at.0.is_null() && !reading(|| is_at_end(at.0))? {
        items.push(read(at.0)?);
        reading::<()>(|| query!(advance(at.0)))?;
    }
    Ok(items.into_iter().collect())
}

fn text<R>(get: unsafe extern "C" fn(*mut R, *mut usize) -> *const c_char, at: *mut R) -> Result<Bytes> {
    let mut length = 0;
    let start = reading(|| query!(get(at, &raw mut length)))?;
    // SAFETY: each of these functions gives a string of the file, and its length.
    Ok(unsafe { Bytes::copy(start, length) })
}

fn number<R>(get: unsafe extern "C" fn(*mut R) -> u64, at: *mut R) -> Result<Int64> {
    reading(|| query!(get(at))).map(|number: u64| Int64(number as i64))
}

/// Its offset, its kind as a number and as a name, and its symbol.
pub type RelocationRow = (Int64, Int64, Bytes, Option<Bytes>);

fn relocation(file: LLVMBinaryRef, at: LLVMRelocationIteratorRef) -> Result<RelocationRow> {
    let symbol = Held(reading(|| query!(LLVMGetRelocationSymbol(at)))?, LLVMDisposeSymbolIterator);
    let has_none: bool = reading(|| query!(LLVMObjectFileIsSymbolIteratorAtEnd(file, symbol.0)))?;
    Ok((
        number(LLVMGetRelocationOffset, at)?,
        number(LLVMGetRelocationType, at)?,
        Bytes::take(reading(|| query!(ext::relocation_type_name(at)))?),
        (!has_none).then(|| text(ext::symbol_name, symbol.0)).transpose()?,
    ))
}

/// Its name, address, size, contents and relocations.
pub type SectionRow = (Bytes, Int64, Int64, Bytes, Array<RelocationRow>);

fn section(file: LLVMBinaryRef, at: LLVMSectionIteratorRef) -> Result<SectionRow> {
    let contents = text(ext::section_contents, at)?;
    let first = Held(reading(|| query!(LLVMGetRelocations(at)))?, LLVMDisposeRelocationIterator);
    let is_at_end = |place| query!(LLVMIsRelocationIteratorAtEnd(at, place));
    let relocations = walk(first, is_at_end, LLVMMoveToNextRelocation, |place| relocation(file, place))?;
    let name = text(ext::section_name, at)?;
    Ok((name, number(LLVMGetSectionAddress, at)?, number(LLVMGetSectionSize, at)?, contents, relocations))
}

#[binding]
pub fn sections(bytes: Bytes) -> Result<Array<SectionRow>> {
    with_object(bytes, |file| {
        let first = Held(reading(|| query!(LLVMObjectFileCopySectionIterator(file)))?, LLVMDisposeSectionIterator);
        let is_at_end = |at| query!(LLVMObjectFileIsSectionIteratorAtEnd(file, at));
        walk(first, is_at_end, LLVMMoveToNextSection, |at| section(file, at))
    })
}

/// Its name, address and section.
pub type SymbolRow = (Bytes, Int64, Option<u32>);

/// The symbols, and their sizes.
#[binding]
pub fn symbols(bytes: Bytes) -> Result<(Array<SymbolRow>, Array<Int64>)> {
    with_object(bytes, |file| {
        let first = Held(reading(|| query!(LLVMObjectFileCopySymbolIterator(file)))?, LLVMDisposeSymbolIterator);
        let is_at_end = |at| query!(LLVMObjectFileIsSymbolIteratorAtEnd(file, at));
        let rows = walk(first, is_at_end, LLVMMoveToNextSymbol, |at| {
            let section: i64 = reading(|| query!(ext::symbol_section(file, at)))?;
            Ok((text(ext::symbol_name, at)?, number(LLVMGetSymbolAddress, at)?, u32::try_from(section).ok()))
        })?;
        let mut sizes = vec![0; rows.len()];
        reading::<()>(|| query!(ext::symbol_sizes(file, sizes.as_mut_ptr(), rows.len())))?;
        Ok((rows, sizes.into_iter().map(|size| Int64(size as i64)).collect()))
    })
}
