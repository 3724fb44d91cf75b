//! Metadata on instructions.

use crate::{prelude::*, stubs::llvm::metadata::attachments};
use llvm_sys::debuginfo::{LLVMGetMetadataKind, LLVMMetadataKind, LLVMMetadataKind::*};

/// Numbers that `llvm/IR/FixedMetadataKinds.def` gives to kinds whose nodes LLVM casts without looking.
pub(crate) const DBG: MdKind = 0;
const DI_ASSIGN_ID: MdKind = 38;

fn wrapped_kind(value: Value) -> Option<LLVMMetadataKind> {
    // SAFETY: a live value, and then the live metadata that it wraps.
    (value.id() == ValueId::MetadataAsValue).then(|| unsafe { LLVMGetMetadataKind(LLVMValueAsMetadata(value.raw())) })
}

kinds! { Value:
    LocationValue = ("a debug location", |v| matches!(wrapped_kind(v), Some(LLVMDILocationMetadataKind))),
}

/// LLVM wraps a constant in a node. It does so for a string too, unless it was built with assertions.
fn attachable(kind: MdKind, node: Value) -> Result<()> {
    let (fits, expected) = match (kind, wrapped_kind(node)) {
        (DBG, _) => return LocationValue::of(node).map(drop),
        (DI_ASSIGN_ID, wrapped) => (matches!(wrapped, Some(LLVMDIAssignIDMetadataKind)), "a DIAssignID"),
        (_, None | Some(LLVMLocalAsMetadataMetadataKind | LLVMDIArgListMetadataKind)) => (false, "a metadata node"),
        (_, Some(LLVMMDStringMetadataKind)) => (!node.context().checks_types(), "a metadata node"),
        _ => return Ok(()),
    };
    if fits { Ok(()) } else { Err(wrong_kind(expected, node)) }
}

pub fn has_metadata(instruction: Instruction) -> bool {
    query!(LLVMHasMetadata(instruction))
}

pub fn metadata(instruction: Instruction, kind: MdKind) -> Option<Value> {
    query!(LLVMGetMetadata(instruction, kind))
}

pub fn set_metadata(instruction: Instruction, kind: MdKind, node: Nullable<Value>) -> Result<()> {
    node.0.map_or(Ok(()), |node| attachable(kind, node))?;
    Ok(ffi!(LLVMSetMetadata(instruction, kind, node)))
}

pub fn clear_metadata(instruction: Instruction, kind: MdKind) {
    ffi!(LLVMSetMetadata(instruction, kind, None::<Value>))
}

pub fn instr_copy_all_metadata(instruction: Instruction) -> Array<(MdKind, Metadata)> {
    attachments(|count| query!(LLVMInstructionGetAllMetadataOtherThanDebugLoc(instruction, count)))
}
