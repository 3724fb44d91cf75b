//! Aliases and ifuncs.

use super::{constants::ConstantPointer, types::qualified_pointer_type};
use crate::{
    checks::type_rules::valid_address_space,
    lifetime::{deletion::delete, scope::Scope},
    stubs::prelude::*,
};

kinds! { Value:
    Alias = ("an alias", |v| v.id() == ValueId::GlobalAlias),
    Ifunc = ("an ifunc", |v| v.id() == ValueId::GlobalIFunc),
}

fn can_stand_for(ty: Type, aliasee: Constant) -> Result<()> {
    ensure_types!(aliasee.ty() == ty, ty, "expected an aliasee of type {ty}, got {aliasee}");
    Ok(())
}

#[binding]
pub fn add_alias(module: Module, ty: Type, space: i64, aliasee: Constant, name: Name) -> Result<Value> {
    can_stand_for(qualified_pointer_type(ty.context(), space)?, aliasee)?;
    Ok(ffi!(LLVMAddAlias2(module, ty, space as u32, aliasee, name)))
}

#[binding]
pub fn aliasee(alias: Alias) -> Value {
    query!(LLVMAliasGetAliasee(alias))
}

#[binding]
pub fn set_aliasee(aliasee: Constant, alias: Alias) -> Result<()> {
    can_stand_for(alias.ty(), aliasee)?;
    Ok(ffi!(LLVMAliasSetAliasee(alias, aliasee)))
}

#[binding]
pub fn add_ifunc(module: Module, ty: FunctionType, space: i64, resolver: ConstantPointer, name: Name) -> Result<Value> {
    let space = valid_address_space(space)?;
    Ok(ffi!(LLVMAddGlobalIFunc(module, name, name.len(), ty, space, resolver)))
}

#[binding]
pub fn ifunc_resolver(ifunc: Ifunc) -> Value {
    query!(LLVMGetGlobalIFuncResolver(ifunc))
}

#[binding]
pub fn set_ifunc_resolver(resolver: ConstantPointer, ifunc: Ifunc) {
    ffi!(LLVMSetGlobalIFuncResolver(ifunc, resolver))
}

#[binding]
pub fn delete_alias(alias: Alias) -> Result<()> {
    delete(Scope::Global(Global::of(*alias)?))
}

#[binding]
pub fn delete_ifunc(ifunc: Ifunc) -> Result<()> {
    delete(Scope::Global(Global::of(*ifunc)?))
}
