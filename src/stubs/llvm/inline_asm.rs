//! Inline assembly, as a callee.

use crate::{
    checks::{lenient::Storable, type_rules::objection},
    stubs::prelude::*,
};

kinds! { Value:
    InlineAsm = ("inline assembly", |v| v.id() == ValueId::InlineAsm),
}

variant! {
    #[ocaml_name("Llvm.InlineAsmDialect.t")]
    #[llvm(LLVMInlineAsmDialect)]
    pub enum InlineAsmDialect { ATT = LLVMInlineAsmDialectATT, Intel = LLVMInlineAsmDialectIntel }
}

#[binding]
pub fn get_inline_asm(
    ty: FunctionType,
    text: Bytes,
    constraints: Name,
    side_effects: Labelled<bool>,
    align_stack: Labelled<bool>,
    dialect: InlineAsmDialect,
    can_unwind: Labelled<bool>,
) -> Result<Value> {
    if let Some(why) = objection(query!(ext::check_constraints(ty, constraints))) {
        ty.refuse_unless_lifted(|| misuse!(Bad_string, "the constraints \"{constraints}\" do not suit {ty}: {why}"))?;
    }
    let length = constraints.len();
    Ok(query!(LLVMGetInlineAsm(
        ty,
        text,
        text.len(),
        constraints,
        length,
        side_effects,
        align_stack,
        dialect,
        can_unwind
    )))
}

#[binding]
pub fn const_inline_asm(
    ty: FunctionType,
    text: Bytes,
    constraints: Name,
    side_effects: bool,
    align_stack: bool,
) -> Result<Value> {
    get_inline_asm(ty, text, constraints, side_effects, align_stack, InlineAsmDialect::ATT, false)
}

family! {
    #[binding]
    |get| (asm: InlineAsm) -> Bytes { Bytes::sized(|length| query!(get(asm, length))) }
    inline_asm_string = LLVMGetInlineAsmAsmString,
    inline_asm_constraints = LLVMGetInlineAsmConstraintString,
}

#[binding]
pub fn inline_asm_dialect(asm: InlineAsm) -> Result<InlineAsmDialect> {
    query!(LLVMGetInlineAsmDialect(asm))
}

#[binding]
pub fn inline_asm_function_type(asm: InlineAsm) -> Type {
    query!(LLVMGetInlineAsmFunctionType(asm))
}

family! {
    #[binding]
    |holds| (asm: InlineAsm) -> bool { query!(holds(asm)) }
    inline_asm_has_side_effects = LLVMGetInlineAsmHasSideEffects,
    inline_asm_needs_aligned_stack = LLVMGetInlineAsmNeedsAlignedStack,
    inline_asm_can_unwind = LLVMGetInlineAsmCanUnwind,
}
