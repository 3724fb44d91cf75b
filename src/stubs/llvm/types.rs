//! Questions for any type, and the types that have no parts.

use crate::{
    checks::type_rules::{valid_address_space, within},
    ir::variants::TypeKind,
    prelude::*,
};

kinds! { Type:
    PointerType = ("a pointer type", Type::is_pointer),
}

pub fn classify_type(ty: Type) -> Result<TypeKind> {
    query!(LLVMGetTypeKind(ty))
}

pub fn type_is_sized(ty: Type) -> bool {
    ty.is_sized()
}

pub fn type_context(ty: Type) -> Context {
    ty.context()
}

pub fn subtypes(ty: Type) -> Array<Type> {
    ty.contained().iter().copied().collect()
}

pub fn string_of_lltype(ty: Type) -> Bytes {
    with_room(|| query!(LLVMPrintTypeToString(ty)))
}

pub fn dump_type(ty: Type) {
    with_room(|| query!(LLVMDumpType(ty)))
}

family! {
    |get| (context: Context) -> Type { query!(get(context)) }
    i1_type = LLVMInt1TypeInContext,
    i8_type = LLVMInt8TypeInContext,
    i16_type = LLVMInt16TypeInContext,
    i32_type = LLVMInt32TypeInContext,
    i64_type = LLVMInt64TypeInContext,
    i128_type = LLVMInt128TypeInContext,
    half_type = LLVMHalfTypeInContext,
    bfloat_type = LLVMBFloatTypeInContext,
    float_type = LLVMFloatTypeInContext,
    double_type = LLVMDoubleTypeInContext,
    x86fp80_type = LLVMX86FP80TypeInContext,
    fp128_type = LLVMFP128TypeInContext,
    ppc_fp128_type = LLVMPPCFP128TypeInContext,
    void_type = LLVMVoidTypeInContext,
    label_type = LLVMLabelTypeInContext,
    token_type = LLVMTokenTypeInContext,
    metadata_type = LLVMMetadataTypeInContext,
    x86_amx_type = LLVMX86AMXTypeInContext,
}

/// LLVM's readers upgrade `x86_mmx` in the same way.
pub fn x86_mmx_type(context: Context) -> Type {
    query!(LLVMVectorType(i64_type(context), 1))
}

pub fn integer_type(context: Context, bits: i64) -> Result<Type> {
    let bits = within("a width", bits, 1..=1 << 23)?;
    Ok(query!(LLVMIntTypeInContext(context, bits)))
}

pub fn integer_bitwidth(ty: IntegerType) -> u32 {
    query!(LLVMGetIntTypeWidth(ty))
}

#[inline]
pub fn pointer_type(context: Context) -> Type {
    query!(LLVMPointerTypeInContext(context, 0))
}

pub fn qualified_pointer_type(context: Context, space: i64) -> Result<Type> {
    let space = valid_address_space(space)?;
    Ok(query!(LLVMPointerTypeInContext(context, space)))
}

pub fn address_space(ty: PointerType) -> u32 {
    query!(LLVMGetPointerAddressSpace(ty))
}
