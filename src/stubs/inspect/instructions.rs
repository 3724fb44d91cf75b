//! Opcodes and effects.

use crate::{
    ir::instructions::{Alloca, Gep},
    prelude::*,
};
use std::ffi::c_char;

unsafe extern "C" {
    fn llvmrs_ext_opcode_name(opcode: u8) -> *const c_char;
    fn llvmrs_ext_operator_opcode(operation: LLVMValueRef) -> Op;
    fn llvmrs_ext_reads_memory(instruction: LLVMValueRef) -> bool;
    fn llvmrs_ext_writes_memory(instruction: LLVMValueRef) -> bool;
    fn llvmrs_ext_has_side_effects(instruction: LLVMValueRef) -> bool;
    fn llvmrs_ext_comes_before(first: LLVMValueRef, second: LLVMValueRef) -> bool;
    fn llvmrs_ext_has_nuw(operation: LLVMValueRef) -> bool;
    fn llvmrs_ext_has_nsw(operation: LLVMValueRef) -> bool;
    fn llvmrs_ext_is_inalloca(alloca: LLVMValueRef) -> bool;
    fn llvmrs_ext_is_swifterror(alloca: LLVMValueRef) -> bool;
    fn llvmrs_ext_in_range(gep: LLVMValueRef, lower: *mut i64, upper: *mut i64) -> bool;
    fn llvmrs_ext_shuffle_mask(shuffle: LLVMValueRef, count: *mut usize) -> *const i32;
}

kinds! { Value:
    Operation = ("an instruction or a constant expression", |v| v.op().is_some() || v.id() == ValueId::ConstantExpr),
    AnyShuffle = ("a shufflevector", |v| Operation::cast(v).is_some_and(|v| operation_op(v) == Op::ShuffleVector)),
}

#[inline]
pub fn instruction_op(instruction: Instruction) -> Op {
    instruction.op().expect("an instruction has an opcode")
}

pub fn operation_op(operation: Operation) -> Op {
    // SAFETY: a live operation, and `Op` has every opcode.
    unsafe { llvmrs_ext_operator_opcode(operation.raw()) }
}

pub fn op_name(op: Op) -> Bytes {
    query!(llvmrs_ext_opcode_name(op as u8))
}

family! {
    |holds| (instruction: Instruction) -> bool { query!(holds(instruction)) }
    reads_memory = llvmrs_ext_reads_memory,
    writes_memory = llvmrs_ext_writes_memory,
    has_side_effects = llvmrs_ext_has_side_effects,
}

family! {
    |holds| (operation: Operation) -> bool { query!(holds(operation)) }
    operation_has_nuw = llvmrs_ext_has_nuw,
    operation_has_nsw = llvmrs_ext_has_nsw,
}

family! {
    |holds| (alloca: Alloca) -> bool { query!(holds(alloca)) }
    is_inalloca = llvmrs_ext_is_inalloca,
    is_swifterror = llvmrs_ext_is_swifterror,
}

pub fn gep_in_range(gep: Gep) -> Option<(Int64, Int64)> {
    let (mut lower, mut upper) = (0, 0);
    let has_range: bool = query!(llvmrs_ext_in_range(gep, &raw mut lower, &raw mut upper));
    has_range.then_some((Int64(lower), Int64(upper)))
}

pub fn comes_before(first: Instruction, second: Instruction) -> Result<bool> {
    ensure!(first.placed()? == second.placed()?, Bad_state, "{} is in another block", second.line());
    Ok(query!(llvmrs_ext_comes_before(first, second)))
}

/// A negative lane is poison.
pub fn shuffle_lanes(shuffle: AnyShuffle) -> List<Option<u32>> {
    let mut count = 0;
    let first: *const i32 = query!(llvmrs_ext_shuffle_mask(shuffle, &raw mut count));
    // SAFETY: the shuffle holds that many lanes, and at least one.
    List(unsafe { std::slice::from_raw_parts(first, count) }.iter().map(|&lane| lane.try_into().ok()).collect())
}
