#![allow(clippy::too_many_arguments, reason = "the instructions have this many parts")]

use crate::{
    checks::{
        calls::call,
        operands::{POINTER, data_type},
    },
    ir::bundles::Bundles,
    stubs::prelude::*,
};

#[binding]
#[inline]
pub fn build_call(ty: FunctionType, callee: Value, args: Array<Value>, name: Name, builder: Builder) -> Result<Value> {
    call(ty, callee, &args, name)?;
    Ok(ffi!(LLVMBuildCall2(builder, ty, callee, args, args.count(), name)))
}

#[binding]
pub fn build_call_with_operand_bundles(
    ty: FunctionType,
    callee: Value,
    args: Array<Value>,
    bundles: Array<(Bytes, Array<Value>)>,
    name: Name,
    builder: Builder,
) -> Result<Value> {
    call(ty, callee, &args, name)?;
    let made = Bundles::new(&bundles);
    Ok(ffi!(LLVMBuildCallWithOperandBundles(builder, ty, callee, args, args.count(), made, bundles.count(), name)))
}

#[binding]
pub fn build_invoke(
    ty: FunctionType,
    callee: Value,
    args: Array<Value>,
    normal: Block,
    unwind: Block,
    name: Name,
    builder: Builder,
) -> Result<Value> {
    call(ty, callee, &args, name)?;
    Ok(ffi!(LLVMBuildInvoke2(builder, ty, callee, args, args.count(), normal, unwind, name)))
}

#[binding]
pub fn build_invoke_with_operand_bundles(
    ty: FunctionType,
    callee: Value,
    args: Array<Value>,
    normal: Block,
    unwind: Block,
    bundles: Array<(Bytes, Array<Value>)>,
    name: Name,
    builder: Builder,
) -> Result<Value> {
    call(ty, callee, &args, name)?;
    let (build, made) = (LLVMBuildInvokeWithOperandBundles, Bundles::new(&bundles));
    Ok(ffi!(build(builder, ty, callee, args, args.count(), normal, unwind, made, bundles.count(), name)))
}

#[binding]
pub fn build_callbr(
    ty: FunctionType,
    callee: Value,
    default: Block,
    targets: Array<Block>,
    args: Array<Value>,
    bundles: Array<(Bytes, Array<Value>)>,
    name: Name,
    builder: Builder,
) -> Result<Value> {
    call(ty, callee, &args, name)?;
    let (build, made) = (LLVMBuildCallBr, Bundles::new(&bundles));
    Ok(ffi!(build(
        builder,
        ty,
        callee,
        default,
        targets,
        targets.count(),
        args,
        args.count(),
        made,
        bundles.count(),
        name
    )))
}

#[binding]
pub fn build_va_arg(list: Value, ty: Type, name: Name, builder: Builder) -> Result<Value> {
    POINTER.check(list)?;
    data_type(ty)?;
    Ok(ffi!(LLVMBuildVAArg(builder, list, ty, name)))
}
