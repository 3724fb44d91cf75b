use crate::{
    checks::{
        atomics::{OF_FAILURE, OF_FENCE, OF_UPDATE, ordering_among, update},
        operands::same_type,
    },
    ir::variants::{AtomicOrdering, AtomicRMWBinOp},
    stubs::prelude::*,
};

/// The C API takes no name for the atomic updates.
fn named(instruction: Value, name: Name) -> Value {
    let () = ffi!(LLVMSetValueName2(instruction, name, name.len()));
    instruction
}

#[binding]
pub fn build_atomicrmw(
    op: AtomicRMWBinOp,
    pointer: Value,
    operand: Value,
    ordering: AtomicOrdering,
    single_thread: bool,
    name: Name,
    builder: PositionedBuilder,
) -> Result<Value> {
    update(pointer, operand, builder)?;
    let ordering = ordering_among(OF_UPDATE, ordering)?;
    Ok(named(ffi!(LLVMBuildAtomicRMW(builder, op.supported()?, pointer, operand, ordering, single_thread)), name))
}

#[binding]
#[allow(clippy::too_many_arguments, reason = "the instruction has this many parts")]
pub fn build_cmpxchg(
    pointer: Value,
    expected: Value,
    desired: Value,
    success: AtomicOrdering,
    failure: AtomicOrdering,
    single_thread: bool,
    name: Name,
    builder: PositionedBuilder,
) -> Result<Value> {
    same_type(expected, desired)?;
    update(pointer, desired, builder)?;
    let (success, failure) = (ordering_among(OF_UPDATE, success)?, ordering_among(OF_FAILURE, failure)?);
    Ok(named(ffi!(LLVMBuildAtomicCmpXchg(builder, pointer, expected, desired, success, failure, single_thread)), name))
}

#[binding]
pub fn build_fence(ordering: AtomicOrdering, single_thread: bool, builder: Builder) -> Result<Value> {
    let ordering = ordering_among(OF_FENCE, ordering)?;
    Ok(ffi!(LLVMBuildFence(builder, ordering, single_thread, c"")))
}
