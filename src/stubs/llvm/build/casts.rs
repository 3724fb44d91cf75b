use crate::{
    checks::casts::{cast, cast_or_bitcast, pointer_cast, resize, some_cast},
    ir::variants::Opcode,
    stubs::prelude::*,
};

family! {
    #[binding]
    |(build, rule, op)| (value: Value, ty: Type, name: Name, builder: Builder) -> Result<Value> {
        rule(op, value, ty)?;
        Ok(ffi!(build(builder, value, ty, name)))
    }
    build_trunc = (LLVMBuildTrunc, cast, Op::Trunc),
    build_zext = (LLVMBuildZExt, cast, Op::ZExt),
    build_sext = (LLVMBuildSExt, cast, Op::SExt),
    build_fptoui = (LLVMBuildFPToUI, cast, Op::FPToUI),
    build_fptosi = (LLVMBuildFPToSI, cast, Op::FPToSI),
    build_uitofp = (LLVMBuildUIToFP, cast, Op::UIToFP),
    build_sitofp = (LLVMBuildSIToFP, cast, Op::SIToFP),
    build_fptrunc = (LLVMBuildFPTrunc, cast, Op::FPTrunc),
    build_fpext = (LLVMBuildFPExt, cast, Op::FPExt),
    build_ptrtoint = (LLVMBuildPtrToInt, cast, Op::PtrToInt),
    build_inttoptr = (LLVMBuildIntToPtr, cast, Op::IntToPtr),
    build_bitcast = (LLVMBuildBitCast, cast, Op::BitCast),
    build_addrspacecast = (LLVMBuildAddrSpaceCast, cast, Op::AddrSpaceCast),
    build_trunc_or_bitcast = (LLVMBuildTruncOrBitCast, cast_or_bitcast, Op::Trunc),
    build_zext_or_bitcast = (LLVMBuildZExtOrBitCast, cast_or_bitcast, Op::ZExt),
    build_sext_or_bitcast = (LLVMBuildSExtOrBitCast, cast_or_bitcast, Op::SExt),
}

family! {
    #[binding]
    |(widen, is_signed)| (value: Value, ty: Type, name: Name, builder: Builder) -> Result<Value> {
        resize(Op::Trunc, widen, value, ty)?;
        Ok(ffi!(LLVMBuildIntCast2(builder, value, ty, is_signed, name)))
    }
    build_intcast = (Op::SExt, true),
    build_unsigned_intcast = (Op::ZExt, false),
}

#[binding]
pub fn build_fpcast(value: Value, ty: Type, name: Name, builder: Builder) -> Result<Value> {
    resize(Op::FPTrunc, Op::FPExt, value, ty)?;
    Ok(ffi!(LLVMBuildFPCast(builder, value, ty, name)))
}

#[binding]
pub fn build_pointercast(value: Value, ty: Type, name: Name, builder: Builder) -> Result<Value> {
    pointer_cast(value, ty)?;
    Ok(ffi!(LLVMBuildPointerCast(builder, value, ty, name)))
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
    query!(LLVMGetCastOpcode(value, value_is_signed, ty, type_is_signed))
}
