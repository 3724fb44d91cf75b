//! Alias analysis, and where a pointer points.

use crate::{
    engines::analyses::Analyses,
    stubs::prelude::*,
    sys::cxx::analysis::{MustAlias, NoAlias, PartialAlias},
};
use std::collections::HashSet;

kinds! { Value:
    AnalysedPointer = ("a pointer", |v| v.ty().is_pointer()),
}

#[ocaml_name("Llvm_inspect.Extent_size.t")]
pub enum ExtentSize {
    Bytes(u64),
    Onwards,
    Anywhere,
}

#[ocaml_name("Llvm_inspect.Overlap.t")]
pub enum Overlap {
    No,
    May,
    Partial(Option<i32>),
    Must,
}

/// With the instruction whose alias metadata holds for it.
pub type MemoryLocation = (AnalysedPointer, ExtentSize, Option<Instruction>);

/// Some memory, as `src/sys/ext/analyses.cpp` reads it.
#[repr(C)]
struct Extent {
    pointer: AnalysedPointer,
    tagged: Option<Instruction>,
    size: u64,
    has_size: bool,
    may_start_before: bool,
}

impl Extent {
    fn new(analyses: Analyses, location: MemoryLocation) -> Result<Self> {
        let (pointer, size, tagged) = location;
        analyses.ensure_in_scope(*pointer)?;
        tagged.map_or(Ok(()), |access| analyses.ensure_in_scope(*access))?;
        let bytes = if let ExtentSize::Bytes(bytes) = size { Some(bytes) } else { None };
        let may_start_before = matches!(size, ExtentSize::Anywhere);
        Ok(Self { pointer, tagged, size: bytes.unwrap_or(0), has_size: bytes.is_some(), may_start_before })
    }

    fn raw(&self) -> *const std::ffi::c_void {
        std::ptr::from_ref(self).cast()
    }
}

#[binding]
pub fn accessed(instruction: Instruction) -> Result<Option<(Value, ExtentSize)>> {
    let (analyses, mut size, mut has_size) = (Analyses::around(instruction)?, 0, false);
    let pointer: Option<Value> =
        analyses.ask(|| query!(ext::accessed(instruction, &raw mut size, &raw mut has_size)))?;
    Ok(pointer.map(|pointer| (pointer, if has_size { ExtentSize::Bytes(size) } else { ExtentSize::Onwards })))
}

#[binding]
pub fn alias(function: Function, first: MemoryLocation, second: MemoryLocation) -> Result<Overlap> {
    let analyses = Analyses::of(function)?;
    let (first, second) = (Extent::new(analyses, first)?, Extent::new(analyses, second)?);
    let (mut offset, mut has_offset) = (0, false);
    let kind: u8 = analyses.ask(|| {
        query!(ext::alias(analyses.manager, function, first.raw(), second.raw(), &raw mut offset, &raw mut has_offset))
    })?;
    #[allow(non_upper_case_globals, reason = "LLVM's names")]
    Ok(match kind {
        NoAlias => Overlap::No,
        PartialAlias => Overlap::Partial(has_offset.then_some(offset)),
        MustAlias => Overlap::Must,
        _ => Overlap::May,
    })
}

family! {
    #[binding]
    |by_writing| (instruction: Instruction, location: MemoryLocation) -> Result<bool> {
        let analyses = Analyses::around(instruction)?;
        let extent = Extent::new(analyses, location)?;
        analyses.ask(|| query!(ext::may_touch(analyses.manager, instruction, extent.raw(), by_writing)))
    }
    may_read = false,
    may_write = true,
}

/// A constant needs no function.
fn ensure_analysable(pointer: AnalysedPointer) -> Result<()> {
    match Instruction::cast(*pointer) {
        Some(instruction) => Analyses::around(instruction).map(|_| ()),
        None => Ok(()),
    }
}

#[binding]
pub fn underlying_object(pointer: AnalysedPointer) -> Result<Value> {
    ensure_analysable(pointer)?;
    let (mut object, mut seen) = (*pointer, HashSet::new());
    while seen.insert(object) {
        object = query!(ext::towards_object(object));
    }
    Ok(object)
}

#[binding]
pub fn constant_offset(pointer: AnalysedPointer) -> Result<(Value, Int64)> {
    ensure_analysable(pointer)?;
    let module = if pointer.is_constant() { underlying_object(pointer)?.module() } else { pointer.module() };
    let mut offset = 0;
    let strip = |module: Module| on_large_stack(|| query!(ext::strip_offsets(module, pointer, &raw mut offset)));
    Ok((module.map_or(*pointer, strip), Int64(offset)))
}
