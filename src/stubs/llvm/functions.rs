//! Functions, and the properties that only they have.

use crate::{
    checks::type_rules::within,
    lifetime::{scope::Scope, visit},
    stubs::prelude::*,
};

#[binding]
pub fn declare_function(name: Name, ty: FunctionType, module: Module) -> Function {
    let existing: Option<Function> = query!(LLVMGetNamedFunction(module, name));
    existing.unwrap_or_else(|| ffi!(LLVMAddFunction(module, name, ty)))
}

#[binding]
pub fn define_function(name: Name, ty: FunctionType, module: Module) -> Result<Function> {
    visit::ensure_editable(Scope::Module(module))?;
    let function: Function = ffi!(LLVMAddFunction(module, name, ty));
    let _: Block = ffi!(LLVMAppendBasicBlockInContext(ty.context(), function, c"entry"));
    Ok(function)
}

pub(crate) fn valid_call_conv(number: i64) -> Result<u32> {
    within("a calling convention", number, 0..=cxx::limit::CALLING_CONVENTION)
}

#[binding]
pub fn function_call_conv(function: Function) -> u32 {
    query!(LLVMGetFunctionCallConv(function))
}

#[binding]
pub fn set_function_call_conv(convention: i64, function: Function) -> Result<()> {
    let convention = valid_call_conv(convention)?;
    Ok(ffi!(LLVMSetFunctionCallConv(function, convention)))
}

#[binding]
pub fn gc(function: Function) -> Option<Bytes> {
    let name: Bytes = query!(LLVMGetGC(function));
    (!name.is_empty()).then_some(name)
}

#[binding]
pub fn set_gc(name: Option<Text>, function: Function) {
    match name.filter(|name| !name.is_empty()) {
        Some(name) => ffi!(LLVMSetGC(function, name)),
        None => ffi!(LLVMSetGC(function, std::ptr::null())),
    }
}

family! {
    #[binding]
    |(has, get)| (function: Function) -> Option<Value> {
        let is_set: bool = query!(has(function));
        is_set.then(|| query!(get(function)))
    }
    personality_fn = (LLVMHasPersonalityFn, LLVMGetPersonalityFn),
    prefix_data = (LLVMHasPrefixData, LLVMGetPrefixData),
    prologue_data = (LLVMHasPrologueData, LLVMGetPrologueData),
}

family! {
    #[binding]
    |set| (constant: Constant, function: Function) -> () { ffi!(set(function, constant)) }
    set_personality_fn = LLVMSetPersonalityFn,
    set_prefix_data = LLVMSetPrefixData,
    set_prologue_data = LLVMSetPrologueData,
}

#[binding]
pub fn remove_personality_fn(function: Function) {
    ffi!(LLVMSetPersonalityFn(function, None::<Value>))
}
