use crate::{
    checks::alignment::valid_alignment,
    ir::{
        bundles::Bundles,
        instructions::{CallSite, PlainCall, WithArguments},
        variants::AttrIndex,
    },
    ocaml::blocks::filled,
    stubs::{llvm::functions::valid_call_conv, prelude::*},
};

#[binding]
#[inline]
pub fn called_value(call: CallSite) -> Value {
    query!(LLVMGetCalledValue(call))
}

#[binding]
pub fn called_function_type(call: CallSite) -> Type {
    query!(LLVMGetCalledFunctionType(call))
}

#[binding]
pub fn num_arg_operands(call: WithArguments) -> u32 {
    query!(LLVMGetNumArgOperands(call))
}

#[binding]
pub fn operand_bundles(call: CallSite) -> Array<(Bytes, Array<Value>)> {
    Bundles::of_call(call).contents()
}

#[binding]
pub fn instruction_call_conv(call: CallSite) -> u32 {
    query!(LLVMGetInstructionCallConv(call))
}

#[binding]
pub fn set_instruction_call_conv(convention: i64, call: CallSite) -> Result<()> {
    let convention = valid_call_conv(convention)?;
    Ok(ffi!(LLVMSetInstructionCallConv(call, convention)))
}

variant! {
    #[ocaml_name("Llvm.TailCallKind.t")]
    #[llvm(LLVMTailCallKind)]
    pub enum TailCallKind {
        None = LLVMTailCallKindNone, Tail = LLVMTailCallKindTail, MustTail = LLVMTailCallKindMustTail,
        NoTail = LLVMTailCallKindNoTail,
    }
}

#[binding]
pub fn is_tail_call(call: PlainCall) -> bool {
    query!(LLVMIsTailCall(call))
}

#[binding]
pub fn set_tail_call(flag: bool, call: PlainCall) {
    ffi!(LLVMSetTailCall(call, flag))
}

#[binding]
pub fn tail_call_kind(call: PlainCall) -> Result<TailCallKind> {
    query!(LLVMGetTailCallKind(call))
}

#[binding]
pub fn set_tail_call_kind(kind: TailCallKind, call: PlainCall) {
    ffi!(LLVMSetTailCallKind(call, kind))
}

fn existing_slot(call: CallSite, index: AttrIndex) -> Result<LLVMAttributeIndex> {
    index.among(query!(LLVMGetNumArgOperands(call)), *call)
}

#[binding]
pub fn add_call_site_attr(call: CallSite, attribute: Attribute, index: AttrIndex) -> Result<()> {
    let slot = existing_slot(call, index)?;
    Ok(ffi!(LLVMAddCallSiteAttribute(call, slot, attribute)))
}

#[binding]
pub fn call_site_attrs(call: CallSite, index: AttrIndex) -> Array<Attribute> {
    let count = query!(LLVMGetCallSiteAttributeCount(call, index.number()));
    filled(count, |attributes| query!(LLVMGetCallSiteAttributes(call, index.number(), attributes)))
}

#[binding]
pub fn enum_call_site_attr(call: CallSite, kind: AttrKind, index: AttrIndex) -> Option<Attribute> {
    query!(LLVMGetCallSiteEnumAttribute(call, index.number(), kind))
}

#[binding]
pub fn string_call_site_attr(call: CallSite, key: Bytes, index: AttrIndex) -> Option<Attribute> {
    query!(LLVMGetCallSiteStringAttribute(call, index.number(), key, key.len() as u32))
}

#[binding]
pub fn remove_enum_call_site_attr(call: CallSite, kind: AttrKind, index: AttrIndex) {
    ffi!(LLVMRemoveCallSiteEnumAttribute(call, index.number(), kind))
}

#[binding]
pub fn remove_string_call_site_attr(call: CallSite, key: Bytes, index: AttrIndex) {
    ffi!(LLVMRemoveCallSiteStringAttribute(call, index.number(), key, key.len() as u32))
}

#[binding]
pub fn set_instr_param_alignment(call: CallSite, bytes: u32, index: AttrIndex) -> Result<()> {
    valid_alignment(bytes.into(), *call)?;
    let slot = existing_slot(call, index)?;
    Ok(ffi!(LLVMSetInstrParamAlignment(call, slot, bytes)))
}
