use crate::{
    checks::operands::{COMPARABLE, DATA, FLOATS, INTEGERS},
    ir::variants::{Fcmp, Icmp, Opcode},
    stubs::prelude::*,
};

family! {
    #[binding]
    |(build, types)| (left: Value, right: Value, name: Name, builder: Builder) -> Result<Value> {
        types.check_both(left, right)?;
        Ok(ffi!(build(builder, left, right, name)))
    }
    build_add = (LLVMBuildAdd, INTEGERS),
    build_nsw_add = (LLVMBuildNSWAdd, INTEGERS),
    build_nuw_add = (LLVMBuildNUWAdd, INTEGERS),
    build_sub = (LLVMBuildSub, INTEGERS),
    build_nsw_sub = (LLVMBuildNSWSub, INTEGERS),
    build_nuw_sub = (LLVMBuildNUWSub, INTEGERS),
    build_mul = (LLVMBuildMul, INTEGERS),
    build_nsw_mul = (LLVMBuildNSWMul, INTEGERS),
    build_nuw_mul = (LLVMBuildNUWMul, INTEGERS),
    build_udiv = (LLVMBuildUDiv, INTEGERS),
    build_exact_udiv = (LLVMBuildExactUDiv, INTEGERS),
    build_sdiv = (LLVMBuildSDiv, INTEGERS),
    build_exact_sdiv = (LLVMBuildExactSDiv, INTEGERS),
    build_urem = (LLVMBuildURem, INTEGERS),
    build_srem = (LLVMBuildSRem, INTEGERS),
    build_shl = (LLVMBuildShl, INTEGERS),
    build_lshr = (LLVMBuildLShr, INTEGERS),
    build_ashr = (LLVMBuildAShr, INTEGERS),
    build_and = (LLVMBuildAnd, INTEGERS),
    build_or = (LLVMBuildOr, INTEGERS),
    build_xor = (LLVMBuildXor, INTEGERS),
    build_fadd = (LLVMBuildFAdd, FLOATS),
    build_fsub = (LLVMBuildFSub, FLOATS),
    build_fmul = (LLVMBuildFMul, FLOATS),
    build_fdiv = (LLVMBuildFDiv, FLOATS),
    build_frem = (LLVMBuildFRem, FLOATS),
}

#[binding]
pub fn build_binop(opcode: Opcode, left: Value, right: Value, name: Name, builder: Builder) -> Result<Value> {
    use Opcode::*;
    let types = match opcode {
        Add | Sub | Mul | UDiv | SDiv | URem | SRem | Shl | LShr | AShr | And | Or | Xor => INTEGERS,
        FAdd | FSub | FMul | FDiv | FRem => FLOATS,
        _ => return Err(misuse!(Wrong_kind, "expected the opcode of a binary operator, got {opcode:?}")),
    };
    types.check_both(left, right)?;
    let opcode = opcode.to_llvm()?;
    Ok(ffi!(LLVMBuildBinOp(builder, opcode, left, right, name)))
}

family! {
    #[binding]
    |(build, types)| (operand: Value, name: Name, builder: Builder) -> Result<Value> {
        types.check(operand)?;
        Ok(ffi!(build(builder, operand, name)))
    }
    build_neg = (LLVMBuildNeg, INTEGERS),
    build_nsw_neg = (LLVMBuildNSWNeg, INTEGERS),
    build_not = (LLVMBuildNot, INTEGERS),
    build_fneg = (LLVMBuildFNeg, FLOATS),
    build_freeze = (LLVMBuildFreeze, DATA),
    build_is_null = (LLVMBuildIsNull, COMPARABLE),
    build_is_not_null = (LLVMBuildIsNotNull, COMPARABLE),
}

#[binding]
pub fn build_nuw_neg(operand: Value, name: Name, builder: Builder) -> Result<Value> {
    INTEGERS.check(operand)?;
    build_nuw_sub(query!(LLVMConstNull(operand.ty())), operand, name, builder)
}

#[binding]
#[inline]
pub fn build_icmp(predicate: Icmp, left: Value, right: Value, name: Name, builder: Builder) -> Result<Value> {
    COMPARABLE.check_both(left, right)?;
    Ok(ffi!(LLVMBuildICmp(builder, predicate, left, right, name)))
}

#[binding]
#[inline]
pub fn build_fcmp(predicate: Fcmp, left: Value, right: Value, name: Name, builder: Builder) -> Result<Value> {
    FLOATS.check_both(left, right)?;
    Ok(ffi!(LLVMBuildFCmp(builder, predicate, left, right, name)))
}
