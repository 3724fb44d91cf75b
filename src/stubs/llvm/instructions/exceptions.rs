use crate::{
    ir::instructions::{CatchPad, CatchSwitch, Invoke, LandingPad, Unwinder},
    ocaml::blocks::filled,
    stubs::prelude::*,
};

#[binding]
pub fn get_normal_dest(invoke: Invoke) -> Block {
    query!(LLVMGetNormalDest(invoke))
}

#[binding]
pub fn set_normal_dest(invoke: Invoke, block: Block) {
    ffi!(LLVMSetNormalDest(invoke, block))
}

fn unwind_block(instruction: Unwinder) -> Option<Block> {
    query!(LLVMGetUnwindDest(instruction))
}

#[binding]
pub fn unwinds_to_caller(instruction: Unwinder) -> bool {
    unwind_block(instruction).is_none()
}

#[binding]
pub fn get_unwind_dest(instruction: Unwinder) -> Result<Block> {
    unwind_block(instruction).ok_or_else(|| misuse!(Bad_state, "this unwinds to the caller: {}", instruction.line()))
}

#[binding]
pub fn set_unwind_dest(instruction: Unwinder, block: Block) -> Result<()> {
    get_unwind_dest(instruction)?;
    Ok(ffi!(LLVMSetUnwindDest(instruction, block)))
}

#[binding]
pub fn is_cleanup(pad: LandingPad) -> bool {
    query!(LLVMIsCleanup(pad))
}

#[binding]
pub fn set_cleanup(pad: LandingPad, flag: bool) {
    ffi!(LLVMSetCleanup(pad, flag))
}

#[binding]
pub fn add_clause(pad: LandingPad, clause: Constant) {
    ffi!(LLVMAddClause(pad, clause))
}

#[binding]
pub fn landingpad_clauses(pad: LandingPad) -> Array<Value> {
    let count: u32 = query!(LLVMGetNumClauses(pad));
    (0..count).map(|index| -> Value { query!(LLVMGetClause(pad, index)) }).collect()
}

#[binding]
pub fn add_handler(switch: CatchSwitch, handler: Block) {
    ffi!(LLVMAddHandler(switch, handler))
}

#[binding]
pub fn catchswitch_handlers(switch: CatchSwitch) -> Array<Block> {
    filled(query!(LLVMGetNumHandlers(switch)), |handlers| query!(LLVMGetHandlers(switch, handlers)))
}

/// The parent is the last operand, where `set_operand` may have put any token.
#[binding]
pub fn parent_catchswitch(pad: CatchPad) -> Result<CatchSwitch> {
    CatchSwitch::of(query!(LLVMGetOperand(pad, pad.operands().len() as u32 - 1)))
}

#[binding]
pub fn set_parent_catchswitch(pad: CatchPad, switch: CatchSwitch) {
    ffi!(LLVMSetParentCatchSwitch(pad, switch))
}
