//! The parts of constants.

use crate::stubs::prelude::*;

kinds! { Value:
    FloatNumber = ("a floating-point constant", |v| v.id() == ValueId::ConstantFP),
}

/// The nearest double, and the exact bits as an integer constant.
#[binding]
pub fn float_parts(number: FloatNumber) -> (f64, Value) {
    let mut is_rounded = 0;
    (query!(LLVMConstRealGetDouble(number, &raw mut is_rounded)), query!(ext::float_bits(number)))
}

/// What every lane holds, if it is a vector whose lanes are equal.
#[binding]
pub fn splat_value(constant: Constant) -> Option<Value> {
    constant.ty().is_vector().then(|| query!(ext::splat_value(constant)))?
}
