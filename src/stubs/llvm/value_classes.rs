//! LLVM's classes of value that `classify_value` does not distinguish.

use crate::stubs::prelude::*;

#[ocaml_name("Llvm.ValueClass.t")]
#[rustfmt::skip]
pub enum ValueClass {
    User, GlobalValue, GlobalObject, ConstantDataSequential, ConstantTokenNone, ConstantPtrAuth, ValueAsMetadata,
    UnaryInstruction, UnaryOperator, BinaryOperator, CastInst, CmpInst, FuncletPadInst, IntrinsicInst, MemIntrinsic,
    MemCpyInst, MemMoveInst, MemSetInst, DbgInfoIntrinsic, DbgVariableIntrinsic, DbgDeclareInst, DbgLabelInst,
}

#[binding]
pub fn is_a(class: ValueClass, value: Value) -> bool {
    let cast = match class {
        ValueClass::User => LLVMIsAUser,
        ValueClass::GlobalValue => LLVMIsAGlobalValue,
        ValueClass::GlobalObject => LLVMIsAGlobalObject,
        ValueClass::ConstantDataSequential => LLVMIsAConstantDataSequential,
        ValueClass::ConstantTokenNone => LLVMIsAConstantTokenNone,
        ValueClass::ConstantPtrAuth => LLVMIsAConstantPtrAuth,
        ValueClass::ValueAsMetadata => LLVMIsAValueAsMetadata,
        ValueClass::UnaryInstruction => LLVMIsAUnaryInstruction,
        ValueClass::UnaryOperator => LLVMIsAUnaryOperator,
        ValueClass::BinaryOperator => LLVMIsABinaryOperator,
        ValueClass::CastInst => LLVMIsACastInst,
        ValueClass::CmpInst => LLVMIsACmpInst,
        ValueClass::FuncletPadInst => LLVMIsAFuncletPadInst,
        ValueClass::IntrinsicInst => LLVMIsAIntrinsicInst,
        ValueClass::MemIntrinsic => LLVMIsAMemIntrinsic,
        ValueClass::MemCpyInst => LLVMIsAMemCpyInst,
        ValueClass::MemMoveInst => LLVMIsAMemMoveInst,
        ValueClass::MemSetInst => LLVMIsAMemSetInst,
        ValueClass::DbgInfoIntrinsic => LLVMIsADbgInfoIntrinsic,
        ValueClass::DbgVariableIntrinsic => LLVMIsADbgVariableIntrinsic,
        ValueClass::DbgDeclareInst => LLVMIsADbgDeclareInst,
        ValueClass::DbgLabelInst => LLVMIsADbgLabelInst,
    };
    let narrowed: Option<Value> = query!(cast(value));
    narrowed.is_some()
}
