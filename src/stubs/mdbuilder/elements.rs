//! The elements from which a metadata node is made.

use crate::{
    ir::node_kinds::{NodeTuple, SharedMetadata},
    stubs::prelude::*,
};

#[ocaml_name("Llvm_mdbuilder.element")]
pub enum NodeElement {
    Null,
    I1(bool),
    I32(i64),
    I64(Int64),
    String(Bytes),
    Metadata(Nullable<Metadata>),
    Value(Nullable<Value>),
}

impl NodeElement {
    pub(super) fn is_null(&self) -> bool {
        matches!(self, Self::Null | Self::Metadata(Nullable(None)) | Self::Value(Nullable(None)))
    }

    /// What it is as an operand of a tuple.
    pub(super) fn operand(&self, context: Context) -> Result<Option<Metadata>> {
        let metadata = match *self {
            Self::Null | Self::Metadata(Nullable(None)) | Self::Value(Nullable(None)) => return Ok(None),
            Self::I1(truth) => context.integer_metadata(1, truth.into()),
            Self::I32(number) => context.integer_metadata(32, within_32_bits(number)?),
            Self::I64(Int64(number)) => context.integer_metadata(64, number),
            Self::String(ref text) => context.string_metadata(text),
            Self::Metadata(Nullable(Some(metadata))) => metadata,
            Self::Value(Nullable(Some(value))) if value.is_constant() || value.id() == ValueId::MetadataAsValue => {
                query!(LLVMValueAsMetadata(value))
            }
            Self::Value(Nullable(Some(value))) => return Err(wrong_kind(SharedMetadata::NOUN, value)),
        };
        SharedMetadata::of(metadata).map(|_| Some(metadata))
    }

    /// The number that it stands for, where it is an integer of 2 to 64 bits.
    pub(super) fn number(&self, operand: Metadata) -> Option<i64> {
        if let Self::I32(number) = *self {
            return Some(number);
        }
        let (constant, bits) = integer_constant(operand)?;
        (2..=64).contains(&bits).then(|| query!(LLVMConstIntGetSExtValue(constant)))
    }
}

/// With its width.
pub fn integer_constant(operand: Metadata) -> Option<(Value, u32)> {
    let constant = operand.value().filter(|value| value.id() == ValueId::ConstantInt && value.ty().is_integer())?;
    Some((constant, query!(LLVMGetIntTypeWidth(constant.ty()))))
}

fn within_32_bits(number: i64) -> Result<i64> {
    let fits = i32::try_from(number).is_ok() || u32::try_from(number).is_ok();
    ensure!(fits, Out_of_range, "{number} does not fit 32 bits, signed or not");
    Ok(number)
}

/// Checks it too.
#[binding]
pub fn may_be_replaced(context: Context, element: NodeElement) -> Result<bool> {
    Ok(element.operand(context)?.is_some_and(Metadata::is_unresolved))
}

#[binding]
pub fn first_element(holder: NodeTuple) -> Nullable<Metadata> {
    Nullable(holder.operands().next().flatten())
}

#[binding]
pub fn join_halves(high: i64, low: i64) -> Result<Int64> {
    Ok(Int64(within_32_bits(high)? << 32 | within_32_bits(low)? & 0xffff_ffff))
}
