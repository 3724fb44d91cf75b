//! The operations that LLVM can keep as constant expressions.

use super::instructions::flags::{GEPNoWrapFlag, mask};
use crate::{
    checks::{
        casts::{cast, cast_or_bitcast, pointer_cast},
        indexing,
        operands::INTEGERS,
    },
    ir::variants::Opcode,
    stubs::prelude::*,
};

#[binding]
pub fn constexpr_opcode(value: Nullable<Value>) -> Result<Opcode> {
    match value.0.filter(|value| value.id() == ValueId::ConstantExpr) {
        Some(expression) => query!(LLVMGetConstOpcode(expression)),
        None => Ok(Opcode::Invalid),
    }
}

family! {
    #[binding]
    |get| (ty: Type) -> Result<Value> {
        indexing::fixed_stride(ty)?;
        Ok(query!(get(ty)))
    }
    size_of = LLVMSizeOf,
    align_of = LLVMAlignOf,
}

family! {
    #[binding]
    |get| (operand: Constant) -> Result<Value> {
        INTEGERS.check(*operand)?;
        Ok(query!(get(operand)))
    }
    const_neg = LLVMConstNeg,
    const_nsw_neg = LLVMConstNSWNeg,
    const_not = LLVMConstNot,
}

family! {
    #[binding]
    |get| (left: Constant, right: Constant) -> Result<Value> {
        INTEGERS.check_both(*left, *right)?;
        Ok(query!(get(left, right)))
    }
    const_add = LLVMConstAdd,
    const_nsw_add = LLVMConstNSWAdd,
    const_nuw_add = LLVMConstNUWAdd,
    const_sub = LLVMConstSub,
    const_nsw_sub = LLVMConstNSWSub,
    const_nuw_sub = LLVMConstNUWSub,
    const_xor = LLVMConstXor,
}

fn can_address(ty: Type, pointer: Constant, indices: &[Constant]) -> Result<()> {
    indexing::fixed_stride(ty)?;
    indexing::gep(ty, *pointer, &indices.iter().map(|&index| *index).collect::<Array<_>>())
}

family! {
    #[binding]
    |get| (ty: Type, pointer: Constant, indices: Array<Constant>) -> Result<Value> {
        can_address(ty, pointer, &indices)?;
        Ok(query!(get(ty, pointer, indices, indices.count())))
    }
    const_gep = LLVMConstGEP2,
    const_in_bounds_gep = LLVMConstInBoundsGEP2,
}

#[binding]
pub fn const_gep_with_no_wrap_flags(
    ty: Type,
    pointer: Constant,
    indices: Array<Constant>,
    flags: List<GEPNoWrapFlag>,
) -> Result<Value> {
    can_address(ty, pointer, &indices)?;
    Ok(query!(LLVMConstGEPWithNoWrapFlags(ty, pointer, indices, indices.count(), mask(&flags))))
}

// The rules accept a value that already has the type, as a builder does. LLVM's constant casts do not.
family! {
    #[binding]
    |(get, rule, op)| (value: Constant, ty: Type) -> Result<Value> {
        rule(op, *value, ty)?;
        Ok(if value.ty() == ty { *value } else { query!(get(value, ty)) })
    }
    const_trunc = (LLVMConstTrunc, cast, Op::Trunc),
    const_ptrtoint = (LLVMConstPtrToInt, cast, Op::PtrToInt),
    const_inttoptr = (LLVMConstIntToPtr, cast, Op::IntToPtr),
    const_bitcast = (LLVMConstBitCast, cast, Op::BitCast),
    const_addrspacecast = (LLVMConstAddrSpaceCast, cast, Op::AddrSpaceCast),
    const_trunc_or_bitcast = (LLVMConstTruncOrBitCast, cast_or_bitcast, Op::Trunc),
    const_pointercast = (LLVMConstPointerCast, |_, value, ty| pointer_cast(value, ty), ()),
}

#[binding]
pub fn const_extractelement(vector: Constant, index: Constant) -> Result<Value> {
    indexing::extract_element(*vector, *index)?;
    Ok(query!(LLVMConstExtractElement(vector, index)))
}

#[binding]
pub fn const_insertelement(vector: Constant, element: Constant, index: Constant) -> Result<Value> {
    indexing::insert_element(*vector, *element, *index)?;
    Ok(query!(LLVMConstInsertElement(vector, element, index)))
}

#[binding]
pub fn const_shufflevector(first: Constant, second: Constant, mask: Constant) -> Result<Value> {
    indexing::shuffle(*first, *second, *mask)?;
    Ok(query!(LLVMConstShuffleVector(first, second, mask)))
}
