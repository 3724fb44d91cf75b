//! The operations that LLVM no longer keeps as constant expressions. A builder with no position folds them.

use super::build::{aggregates::*, arithmetic::*, casts::*, control::build_select};
use crate::{
    ir::variants::{Fcmp, Icmp},
    stubs::prelude::*,
};

fn fold(operand: Constant, build: impl FnOnce(Name, Builder) -> Result<Value>) -> Result<Constant> {
    let result = Builder::with_scratch(operand.context(), |builder| build(Name::EMPTY, builder))?;
    Constant::cast(result).ok_or_else(|| {
        let line = result.line();
        let () = ffi!(LLVMDeleteInstruction(result));
        let operation = line.split_once(" = ").map_or(&*line, |(_, operation)| operation);
        misuse!(Unsupported, "LLVM cannot fold this to a constant, so build an instruction: {operation}")
    })
}

family! {
    #[binding]
    |build| (operand: Constant) -> Result<Constant> { fold(operand, |name, builder| build(*operand, name, builder)) }
    const_nuw_neg = build_nuw_neg,
    const_fneg = build_fneg,
}

family! {
    #[binding]
    |build| (left: Constant, right: Constant) -> Result<Constant> {
        fold(left, |name, builder| build(*left, *right, name, builder))
    }
    const_mul = build_mul,
    const_nsw_mul = build_nsw_mul,
    const_nuw_mul = build_nuw_mul,
    const_udiv = build_udiv,
    const_sdiv = build_sdiv,
    const_exact_sdiv = build_exact_sdiv,
    const_urem = build_urem,
    const_srem = build_srem,
    const_and = build_and,
    const_or = build_or,
    const_shl = build_shl,
    const_lshr = build_lshr,
    const_ashr = build_ashr,
    const_fadd = build_fadd,
    const_fsub = build_fsub,
    const_fmul = build_fmul,
    const_fdiv = build_fdiv,
    const_frem = build_frem,
}

family! {
    #[binding]
    |build| (value: Constant, ty: Type) -> Result<Constant> {
        fold(value, |name, builder| build(*value, ty, name, builder))
    }
    const_zext = build_zext,
    const_sext = build_sext,
    const_fptrunc = build_fptrunc,
    const_fpext = build_fpext,
    const_uitofp = build_uitofp,
    const_sitofp = build_sitofp,
    const_fptoui = build_fptoui,
    const_fptosi = build_fptosi,
    const_zext_or_bitcast = build_zext_or_bitcast,
    const_sext_or_bitcast = build_sext_or_bitcast,
    const_fpcast = build_fpcast,
}

#[binding]
pub fn const_intcast(value: Constant, ty: Type, is_signed: Labelled<bool>) -> Result<Constant> {
    let build = if is_signed { build_intcast } else { build_unsigned_intcast };
    fold(value, |name, builder| build(*value, ty, name, builder))
}

#[binding]
pub fn const_icmp(predicate: Icmp, left: Constant, right: Constant) -> Result<Constant> {
    fold(left, |name, builder| build_icmp(predicate, *left, *right, name, builder))
}

#[binding]
pub fn const_fcmp(predicate: Fcmp, left: Constant, right: Constant) -> Result<Constant> {
    fold(left, |name, builder| build_fcmp(predicate, *left, *right, name, builder))
}

#[binding]
pub fn const_select(condition: Constant, yes: Constant, no: Constant) -> Result<Constant> {
    fold(yes, |name, builder| build_select(*condition, *yes, *no, name, builder))
}

fn member(aggregate: Constant, index: u32) -> Result<Constant> {
    fold(aggregate, |name, builder| build_extractvalue(*aggregate, index, name, builder))
}

#[binding]
pub fn const_extractvalue(aggregate: Constant, path: Array<u32>) -> Result<Constant> {
    path.iter().copied().try_fold(aggregate, member)
}

#[binding]
pub fn const_insertvalue(aggregate: Constant, value: Constant, path: Array<u32>) -> Result<Constant> {
    ensure!(!path.is_empty(), Out_of_range, "expected at least one index");
    let mut enclosing = vec![aggregate];
    for &index in path.iter() {
        enclosing.push(member(enclosing[enclosing.len() - 1], index)?);
    }
    path.iter().zip(enclosing).rev().try_fold(value, |inner, (&index, outer)| {
        fold(outer, |name, builder| build_insertvalue(*outer, *inner, index, name, builder))
    })
}
