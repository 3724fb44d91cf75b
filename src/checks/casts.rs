//! Which casts exist. A rule for a family of casts picks the opcode as LLVM will.

use super::operands::POINTERS;
use crate::{ir::*, ocaml::*, sys::*};
use std::cmp::Ordering;

/// LLVM takes tokens, labels and metadata for types of one size, and crashes when it folds a bitcast of them.
#[inline]
fn is_valid(op: Op, from: Type, to: Type) -> bool {
    (op != Op::BitCast || (from.is_sized() && to.is_sized())) && query!(ext::cast_is_valid(op as u8, from, to))
}

#[inline]
fn compare_widths(value: Value, to: Type) -> Ordering {
    let bits = |ty: Type| -> u32 { query!(ext::lane_bits(ty)) };
    bits(value.ty()).cmp(&bits(to))
}

fn requirement(op: Op) -> &'static str {
    match op {
        Op::Trunc => "an integer and a narrower one",
        Op::ZExt | Op::SExt => "an integer and a wider one",
        Op::FPTrunc => "a floating-point type and a narrower one",
        Op::FPExt => "a floating-point type and a wider one",
        Op::FPToUI | Op::FPToSI => "a floating-point type and an integer",
        Op::UIToFP | Op::SIToFP => "an integer and a floating-point type",
        Op::PtrToInt => "a pointer and an integer",
        Op::IntToPtr => "an integer and a pointer",
        Op::AddrSpaceCast => "pointers of two address spaces",
        _ => "numbers or vectors of one size, or pointers of one address space",
    }
}

/// LLVM returns a value that already has the type, for every cast but `uitofp`.
#[inline]
pub fn cast(op: Op, value: Value, to: Type) -> Result<()> {
    let from = value.ty();
    ensure_types!(
        (from == to && op != Op::UIToFP) || is_valid(op, from, to),
        to,
        "cannot {} {value} to {to}: expected {}{}",
        format!("{op:?}").to_lowercase(),
        requirement(op),
        if op != Op::BitCast && from.lanes() != to.lanes() { ", in the same number of lanes" } else { "" }
    );
    Ok(())
}

/// `op`, or a bitcast between types of one width.
#[inline]
pub fn cast_or_bitcast(op: Op, value: Value, to: Type) -> Result<()> {
    cast(if compare_widths(value, to).is_eq() { Op::BitCast } else { op }, value, to)
}

#[inline]
pub fn resize(narrow: Op, widen: Op, value: Value, to: Type) -> Result<()> {
    cast(if compare_widths(value, to).is_gt() { narrow } else { widen }, value, to)
}

pub fn pointer_cast(value: Value, to: Type) -> Result<()> {
    if value.ty() == to {
        return Ok(());
    }
    POINTERS.check(value)?;
    let alike = value.ty().lanes() == to.lanes();
    ensure_types!(alike, to, "cannot cast {value} to {to}: expected the same number of lanes");
    cast(if to.scalar().is_pointer() { Op::AddrSpaceCast } else { Op::PtrToInt }, value, to)
}

/// What `CastInst::getCastOpcode` has an answer for.
pub fn some_cast(value: Value, to: Type) -> Result<()> {
    let from = value.ty();
    let both = |is: fn(Type) -> bool| is(from.scalar()) && is(to.scalar());
    let are_numbers = both(|ty| ty.is_integer() || ty.is_float());
    let exists = match from.lanes() == to.lanes() {
        true => from == to || are_numbers || both(|ty| ty.is_integer() || ty.is_pointer()),
        false => are_numbers && is_valid(Op::BitCast, from, to),
    };
    ensure!(exists, Operand_type, "no single cast takes {value} to {to}");
    Ok(())
}
