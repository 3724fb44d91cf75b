//! Checks the operands and orderings of atomic instructions.

use super::{
    layouts::holds_scalable,
    operands::{POINTER, Types},
};
use crate::{
    ir::{
        variants::AtomicOrdering::{self, *},
        *,
    },
    lifetime::builder::*,
    ocaml::*,
    sys::*,
};
use llvm_sys::target::{LLVMGetModuleDataLayout, LLVMStoreSizeOfType, LLVMTargetDataRef};

pub const OF_LOAD: &[AtomicOrdering] = &[NotAtomic, Unordered, Monotonic, Acquire, SequentiallyConsistent];
pub const OF_STORE: &[AtomicOrdering] = &[NotAtomic, Unordered, Monotonic, Release, SequentiallyConsistent];
pub const OF_FENCE: &[AtomicOrdering] = &[Acquire, Release, AcqiureRelease, SequentiallyConsistent];
pub const OF_UPDATE: &[AtomicOrdering] = &[Monotonic, Acquire, Release, AcqiureRelease, SequentiallyConsistent];
pub const OF_FAILURE: &[AtomicOrdering] = &[Monotonic, Acquire, SequentiallyConsistent];

pub fn ordering_among(allowed: &[AtomicOrdering], ordering: AtomicOrdering) -> Result<LLVMAtomicOrdering> {
    ensure!(allowed.contains(&ordering), Out_of_range, "expected an ordering among {allowed:?}, got {ordering:?}");
    ordering.to_llvm()
}

/// LLVM takes the operand's size for the instruction's alignment.
pub fn update(pointer: Value, operand: Value, builder: PositionedBuilder) -> Result<()> {
    let ty = operand.ty();
    let is_plain = |ty: Type| ty.is_integer() || ty.is_float() || ty.is_pointer() || ty.id() == TypeId::FixedVector;
    let has_fixed_size = |ty: Type| ty.is_sized() && !holds_scalable(ty);
    Types("a number, a pointer or a fixed vector", is_plain).check_within(has_fixed_size, operand)?;
    POINTER.check(pointer)?;
    let layout: LLVMTargetDataRef = query!(LLVMGetModuleDataLayout(builder.module()));
    let bytes: u64 = ty.measuring(|| query!(LLVMStoreSizeOfType(layout, ty)));
    let is_alignment = bytes.is_power_of_two() && u32::try_from(bytes).is_ok();
    ensure_types!(is_alignment, ty, "expected a size that is a power of two, got {bytes} bytes: {operand}");
    Ok(())
}
