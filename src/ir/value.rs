//! Values, and where each one sits.

use super::{
    layout::{BlockFields, InstructionFields, ValueFields, fields, instruction_at},
    strays,
};
use crate::{
    prelude::*,
    runtime::{
        context::Number,
        handle::Handled,
        table::{Class, Handle},
        watch,
    },
};
use std::iter::successors;

object! {
    #[doc(alias = "Llvm.llvalue")]
    pub struct Value(LLVMValue);
}

impl Handled for Value {
    const CLASS: Class = Class::Value;
    const NOUN: &str = "value";
    const FATE: &str = "was deleted";

    fn own_context(self) -> Option<Context> {
        Some(self.context())
    }

    #[inline(always)]
    fn needs_no_watch(self) -> bool {
        !self.can_die_unseen() && !strays::is_loose(self) && !watch::has_oracle()
    }

    fn first_exposed(self, handle: Handle, context: Number) {
        if strays::is_loose(self) {
            strays::note_loose(self, handle, context);
        }
        match self.id() {
            // A context frees this after its list of watches.
            ValueId::ConstantTokenNone => {}
            _ if self.can_die_unseen() => watch::for_life(self),
            _ => watch::with_oracle(self),
        }
    }
}

/// `llvm::Value::ValueTy`, with every instruction as one.
#[doc(alias = "Llvm_inspect.Value_id.t")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
#[allow(dead_code, reason = "read from LLVM's memory")]
#[rustfmt::skip]
pub enum ValueId {
    Undef, Poison, ConstantAggregateZero, ConstantDataArray, ConstantDataVector, ConstantInt, ConstantFP,
    ConstantTargetNone, ConstantPointerNull, ConstantTokenNone, ConstantArray, ConstantStruct, ConstantVector,
    Function, GlobalAlias, GlobalIFunc, GlobalVariable, BlockAddress, ConstantExpr, DsoLocalEquivalent, NoCfi,
    ConstantPtrAuth, Argument, BasicBlock, MetadataAsValue, InlineAsm, MemoryUse, MemoryDef, MemoryPhi, Instruction,
}

/// An instruction's opcode, as `llvm/IR/Instruction.def` numbers them.
#[doc(alias = "Llvm_inspect.Op.t")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
#[allow(dead_code, clippy::upper_case_acronyms, reason = "read from LLVM's memory, under LLVM's names")]
#[rustfmt::skip]
pub enum Op {
    Ret = 1, Br, Switch, IndirectBr, Invoke, Resume, Unreachable, CleanupRet, CatchRet, CatchSwitch, CallBr,
    FNeg, Add, FAdd, Sub, FSub, Mul, FMul, UDiv, SDiv, FDiv, URem, SRem, FRem, Shl, LShr, AShr, And, Or, Xor,
    Alloca, Load, Store, GetElementPtr, Fence, AtomicCmpXchg, AtomicRMW,
    Trunc, ZExt, SExt, FPToUI, FPToSI, UIToFP, SIToFP, FPTrunc, FPExt, PtrToInt, PtrToAddr, IntToPtr, BitCast,
    AddrSpaceCast, CleanupPad, CatchPad, ICmp, FCmp, PHI, Call, Select, UserOp1, UserOp2, VAArg,
    ExtractElement, InsertElement, ShuffleVector, ExtractValue, InsertValue, LandingPad, Freeze,
}

impl Value {
    #[inline(always)]
    pub(super) fn fields<'a>(self) -> &'a ValueFields {
        // SAFETY: a live value.
        unsafe { fields(self) }
    }

    #[inline(always)]
    pub fn id(self) -> ValueId {
        // SAFETY: `ValueId` has every number up to `Instruction`.
        unsafe { std::mem::transmute(self.fields().id.min(ValueId::Instruction as u8)) }
    }

    /// `None` for anything but an instruction.
    #[inline(always)]
    pub fn op(self) -> Option<Op> {
        let id = self.fields().id;
        // SAFETY: an instruction's number is its opcode past `ValueId::Instruction`, and `Op` has them all.
        (id > ValueId::Instruction as u8).then(|| unsafe { std::mem::transmute(id - ValueId::Instruction as u8) })
    }

    #[inline(always)]
    pub fn ty(self) -> Type {
        self.fields().ty
    }

    #[inline(always)]
    pub fn context(self) -> Context {
        self.ty().context()
    }

    /// Whether LLVM may free it outside a deletion or a rewrite.
    #[inline(always)]
    fn can_die_unseen(self) -> bool {
        use ValueId::*;
        self.op().is_none() && !matches!(self.id(), BasicBlock | Argument | ConstantInt | ConstantFP)
    }

    /// Globals are constants too.
    #[inline(always)]
    pub fn is_constant(self) -> bool {
        self.id() <= ValueId::ConstantPtrAuth
    }

    #[inline(always)]
    pub fn is_global(self) -> bool {
        (ValueId::Function..=ValueId::GlobalVariable).contains(&self.id())
    }

    /// The function that an instruction, block or argument is in.
    #[inline]
    pub fn enclosing_function(self) -> Option<Function> {
        match self.id() {
            ValueId::Argument => query!(LLVMGetParamParent(self)),
            ValueId::BasicBlock => Block::cast(self)?.function(),
            _ => Instruction::cast(self)?.function(),
        }
    }

    /// The module that a global, instruction, block or argument is in.
    pub fn module(self) -> Option<Module> {
        let global = if self.is_global() { self } else { *self.enclosing_function()? };
        query!(LLVMGetGlobalParent(global))
    }
}

impl Instruction {
    #[inline(always)]
    fn link<'a>(self) -> &'a super::layout::Link {
        // SAFETY: a live instruction.
        &unsafe { fields::<InstructionFields>(self) }.link
    }

    #[inline(always)]
    pub fn block(self) -> Option<Block> {
        self.link().block
    }

    #[inline(always)]
    pub fn function(self) -> Option<Function> {
        self.block()?.function()
    }

    /// Its block, for an operation that needs one.
    #[inline(always)]
    pub fn placed(self) -> Result<Block> {
        self.block().ok_or_else(|| misuse!(No_position, "this instruction is in no block: {}", self.line()))
    }

    #[inline(always)]
    pub fn next(self) -> Option<Instruction> {
        instruction_at(self.link().next, self.block()?)
    }
}

impl Block {
    #[inline(always)]
    fn block_fields<'a>(self) -> &'a BlockFields {
        // SAFETY: a live block.
        unsafe { fields(self) }
    }

    #[inline(always)]
    pub fn function(self) -> Option<Function> {
        self.block_fields().function
    }

    /// Its function, for an operation that needs one.
    #[inline(always)]
    pub fn placed(self) -> Result<Function> {
        self.function().ok_or_else(|| misuse!(No_position, "this block is in no function: {}", *self))
    }

    #[inline(always)]
    pub fn first(self) -> Option<Instruction> {
        instruction_at(self.block_fields().end.next, self)
    }

    #[inline(always)]
    pub fn instructions(self) -> impl Iterator<Item = Instruction> {
        successors(self.first(), |instruction| instruction.next())
    }
}

impl Function {
    pub fn blocks(self) -> impl Iterator<Item = Block> {
        successors(query!(LLVMGetFirstBasicBlock(self)), |block: &Block| query!(LLVMGetNextBasicBlock(*block)))
    }

    pub fn arguments(self) -> impl Iterator<Item = Argument> {
        successors(query!(LLVMGetFirstParam(self)), |argument: &Argument| query!(LLVMGetNextParam(*argument)))
    }

    pub fn instructions(self) -> impl Iterator<Item = Instruction> {
        self.blocks().flat_map(Block::instructions)
    }
}
