//! The leading fields of LLVM 22's C++ classes. A check reads them in place, where the C API would cost a call
//! into a shared library for each. `src/ext/layout.cpp` fails to compile if LLVM's headers disagree.

use super::{types::TypeId, uses::Use};
use crate::prelude::*;

#[repr(C)]
pub struct TypeFields {
    pub context: Context,
    /// The `TypeId`, and above it 24 bits of the subclass: an integer's width, a pointer's address space.
    pub id: TypeId,
    pub data: [u8; 3],
    pub contained_count: u32,
    pub contained: *const Type,
}

#[repr(C)]
pub struct SequenceFields<Length> {
    _base: TypeFields,
    _element: Type,
    pub length: Length,
}

#[repr(C)]
pub struct ValueFields {
    pub id: u8,
    _flags: [u8; 3],
    operands: u32,
    pub ty: Type,
    pub first_use: *const Use,
}

impl ValueFields {
    #[inline(always)]
    pub fn operand_count(&self) -> usize {
        (self.operands & ((1 << 27) - 1)) as usize
    }

    /// Operands lie just before their user, or else a pointer to them does.
    #[inline(always)]
    pub fn has_hung_off_operands(&self) -> bool {
        self.operands & (1 << 30) != 0
    }
}

/// A link of a block's circular list of instructions, which passes through the block itself.
#[repr(C)]
pub struct Link {
    _previous: usize,
    pub next: *const Link,
    pub block: Option<Block>,
}

#[repr(C)]
pub struct InstructionFields {
    _base: ValueFields,
    pub link: Link,
}

#[repr(C)]
pub struct BlockFields {
    _base: ValueFields,
    _siblings_and_number: [usize; 3],
    pub end: Link,
    pub function: Option<Function>,
}

#[repr(C)]
pub struct BuilderFields {
    _metadata: [usize; 7],
    pub block: Option<Block>,
    pub before: *const Link,
}

/// The instruction that holds this link, unless it is the link that ends `block`.
#[inline(always)]
pub fn instruction_at(link: *const Link, block: Block) -> Option<Instruction> {
    let end = block.address() + std::mem::offset_of!(BlockFields, end);
    let start = link.wrapping_byte_sub(std::mem::offset_of!(InstructionFields, link));
    // SAFETY: every other link of a block's list lies in a live instruction.
    if link as usize == end { None } else { unsafe { Instruction::from_raw(start.cast_mut().cast()) } }
}

/// Views an object as its leading fields.
///
/// # Safety
/// `Fields` describes the object's class. The view must not be kept across a call that changes the object.
#[inline(always)]
pub unsafe fn fields<'a, Fields>(object: impl Object) -> &'a Fields {
    // SAFETY: the caller's promise.
    unsafe { &*object.raw().cast() }
}
