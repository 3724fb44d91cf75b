//! The parts of constants.

use crate::prelude::*;

unsafe extern "C" {
    fn llvmrs_ext_float_bits(number: LLVMValueRef) -> LLVMValueRef;
    fn llvmrs_ext_splat_value(vector: LLVMValueRef) -> LLVMValueRef;
}

kinds! { Value:
    FloatNumber = ("a floating-point constant", |v| v.id() == ValueId::ConstantFP),
}

/// The nearest double, and the exact bits as an integer constant.
pub fn float_parts(number: FloatNumber) -> (f64, Value) {
    let mut is_rounded = 0;
    (query!(LLVMConstRealGetDouble(number, &raw mut is_rounded)), query!(llvmrs_ext_float_bits(number)))
}

/// What every lane holds, if it is a vector whose lanes are equal.
pub fn splat_value(constant: Constant) -> Option<Value> {
    constant.ty().is_vector().then(|| query!(llvmrs_ext_splat_value(constant)))?
}
