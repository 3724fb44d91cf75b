//! Checks the callee and the arguments of a `call`, an `invoke` or a `callbr`.

use super::{
    cures,
    operands::{POINTER, may_be_named},
};
use crate::{ir::*, ocaml::*};

#[inline(always)]
pub fn call(ty: FunctionType, callee: Value, arguments: &[Value], name: Name) -> Result<()> {
    POINTER.check(callee)?;
    let (wanted, given) = (ty.parameters().len(), arguments.len());
    ensure_types!(
        given == wanted || (given > wanted && ty.is_variadic()),
        ty,
        cure = (given > wanted && is_declared(callee))
            .then_some("a function that takes any number, as printf does, needs var_arg_function_type"),
        "expected {}{wanted} argument{} for {} of type {ty}, got {given}",
        if ty.is_variadic() { "at least " } else { "" },
        if wanted == 1 { "" } else { "s" },
        callee.line()
    );
    for (index, (&argument, &parameter)) in arguments.iter().zip(ty.parameters()).enumerate() {
        let fits = argument.ty() == parameter;
        ensure_types!(
            fits,
            ty,
            cure = cures::conversion(argument, parameter),
            "expected {parameter} for parameter {index} of {}, got {argument}",
            callee.line()
        );
    }
    may_be_named(ty.result(), name)
}

fn is_declared(callee: Value) -> bool {
    Function::cast(callee).is_some_and(|function| !function.is_emitted())
}
