use crate::{
    checks::casts::{always, cast, from_pointer, or_bitcast, or_narrowing, some_cast},
    ir::variants::Opcode,
    stubs::prelude::*,
};

family! {
    #[binding]
    |(build, pick, op)| (value: Value, ty: Type, name: Name, builder: Builder) -> Result<Value> {
        cast(pick(op, value, ty), &value, ty).build(builder, |b| ffi!(build(b, value, ty, name)))
    }
    build_trunc = (LLVMBuildTrunc, always, Op::Trunc),
    build_zext = (LLVMBuildZExt, always, Op::ZExt),
    build_sext = (LLVMBuildSExt, always, Op::SExt),
    build_fptoui = (LLVMBuildFPToUI, always, Op::FPToUI),
    build_fptosi = (LLVMBuildFPToSI, always, Op::FPToSI),
    build_uitofp = (LLVMBuildUIToFP, always, Op::UIToFP),
    build_sitofp = (LLVMBuildSIToFP, always, Op::SIToFP),
    build_fptrunc = (LLVMBuildFPTrunc, always, Op::FPTrunc),
    build_fpext = (LLVMBuildFPExt, always, Op::FPExt),
    build_ptrtoint = (LLVMBuildPtrToInt, always, Op::PtrToInt),
    build_inttoptr = (LLVMBuildIntToPtr, always, Op::IntToPtr),
    build_bitcast = (LLVMBuildBitCast, always, Op::BitCast),
    build_addrspacecast = (LLVMBuildAddrSpaceCast, always, Op::AddrSpaceCast),
    build_trunc_or_bitcast = (LLVMBuildTruncOrBitCast, or_bitcast, Op::Trunc),
    build_zext_or_bitcast = (LLVMBuildZExtOrBitCast, or_bitcast, Op::ZExt),
    build_sext_or_bitcast = (LLVMBuildSExtOrBitCast, or_bitcast, Op::SExt),
    build_fpcast = (LLVMBuildFPCast, or_narrowing, Op::FPExt),
    build_pointercast = (LLVMBuildPointerCast, from_pointer, Op::BitCast),
}

family! {
    #[binding]
    |(widen, is_signed)| (value: Value, ty: Type, name: Name, builder: Builder) -> Result<Value> {
        cast(or_narrowing(widen, value, ty), &value, ty)
            .build(builder, |b| ffi!(LLVMBuildIntCast2(b, value, ty, is_signed, name)))
    }
    build_intcast = (Op::SExt, true),
    build_unsigned_intcast = (Op::ZExt, false),
}

#[binding]
pub fn build_cast(opcode: Opcode, value: Value, ty: Type, name: Name, builder: Builder) -> Result<Value> {
    let build = match opcode {
        Opcode::Trunc => build_trunc,
        Opcode::ZExt => build_zext,
        Opcode::SExt => build_sext,
        Opcode::FPToUI => build_fptoui,
        Opcode::FPToSI => build_fptosi,
        Opcode::UIToFP => build_uitofp,
        Opcode::SIToFP => build_sitofp,
        Opcode::FPTrunc => build_fptrunc,
        Opcode::FPExt => build_fpext,
        Opcode::PtrToInt => build_ptrtoint,
        Opcode::IntToPtr => build_inttoptr,
        Opcode::BitCast => build_bitcast,
        Opcode::AddrSpaceCast => build_addrspacecast,
        _ => return Err(misuse!(Wrong_kind, "expected the opcode of a cast, got {opcode:?}")),
    };
    build(value, ty, name, builder)
}

#[binding]
pub fn cast_opcode(value: Value, value_is_signed: bool, ty: Type, type_is_signed: bool) -> Result<Opcode> {
    some_cast(value, ty)?;
    // Older versions of LLVM abort as they compare the sizes of scalable vectors.
    if value.ty().lanes() != ty.lanes() {
        return Ok(Opcode::BitCast);
    }
    query!(LLVMGetCastOpcode(value, value_is_signed, ty, type_is_signed))
}
