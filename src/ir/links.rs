//! A block's circular list of instructions, which passes through the block itself.

use crate::{
    ir::*,
    sys::{
        cxx::{field, read},
        *,
    },
};
use std::ffi::c_void;

/// A place in such a list: an instruction, or the end of the block.
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub struct Link(*const c_void);

impl Link {
    pub const NOWHERE: Self = Self(std::ptr::null());

    #[inline(always)]
    fn within(object: impl Object, offset: usize) -> Self {
        Self(object.raw().wrapping_byte_add(offset).cast_const().cast())
    }

    /// Where a builder inserts.
    ///
    /// # Safety
    /// The builder is alive.
    #[inline(always)]
    pub unsafe fn of_builder(builder: LLVMBuilderRef) -> (Option<Block>, Self) {
        // SAFETY: the caller's promise.
        unsafe { (read(builder, field::BUILDER_BLOCK), read(builder, field::BUILDER_LINK)) }
    }

    /// The instruction that holds this link of `block`, unless it is the end.
    #[inline(always)]
    pub fn instruction(self, block: Block) -> Option<Instruction> {
        let start = self.0.wrapping_byte_sub(field::INSTRUCTION_LINK);
        // SAFETY: every other link of a block's list lies in a live instruction.
        if self == block.end() { None } else { unsafe { Instruction::from_raw(start.cast_mut().cast()) } }
    }
}

impl Instruction {
    #[inline(always)]
    fn link(self) -> Link {
        Link::within(self, field::INSTRUCTION_LINK)
    }

    #[inline(always)]
    pub fn block(self) -> Option<Block> {
        // SAFETY: the link of a live instruction.
        unsafe { read(self.link().0, field::LINK_BLOCK) }
    }

    #[inline(always)]
    pub fn next(self) -> Option<Instruction> {
        // SAFETY: as above.
        unsafe { read::<Link, _>(self.link().0, field::NEXT_LINK) }.instruction(self.block()?)
    }
}

impl Block {
    #[inline(always)]
    fn end(self) -> Link {
        Link::within(self, field::BLOCK_END_LINK)
    }

    #[inline(always)]
    pub fn first(self) -> Option<Instruction> {
        // SAFETY: the link of a live block.
        unsafe { read::<Link, _>(self.end().0, field::NEXT_LINK) }.instruction(self)
    }
}
