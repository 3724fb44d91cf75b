use crate::{
    checks::operands::{BOOLEAN, has_type},
    ir::{
        instructions::{Branch, CallBr, CaseValue, ConditionalBranch, IndirectBr, Switch, Terminator},
        strays,
    },
    prelude::*,
};
use std::ops::Range;

unsafe extern "C" {
    fn llvmrs_ext_forget_spare_room(branch: LLVMValueRef);
}

#[inline]
pub fn is_terminator(value: Value) -> bool {
    Terminator::cast(value).is_some()
}

#[inline]
pub fn num_successors(terminator: Terminator) -> u32 {
    query!(LLVMGetNumSuccessors(terminator))
}

fn edge_within(edges: Range<u32>, index: u32, terminator: Value) -> Result<()> {
    let Range { start, end } = edges;
    let holds = edges.contains(&index);
    ensure!(
        holds,
        Out_of_range,
        "expected an index from {start} and below {end} for {}, got {index}",
        terminator.line()
    );
    Ok(())
}

pub fn successor(terminator: Terminator, index: u32) -> Result<Block> {
    edge_within(0..num_successors(terminator), index, *terminator)?;
    Ok(query!(LLVMGetSuccessor(terminator, index)))
}

pub fn set_successor(terminator: Terminator, index: u32, block: Block) -> Result<()> {
    edge_within(0..num_successors(terminator), index, *terminator)?;
    Ok(ffi!(LLVMSetSuccessor(terminator, index, block)))
}

pub fn is_conditional(branch: Branch) -> bool {
    query!(LLVMIsConditional(branch))
}

pub fn is_branch(value: Value) -> bool {
    Branch::cast(value).is_some()
}

pub fn condition(branch: ConditionalBranch) -> Value {
    query!(LLVMGetCondition(branch))
}

pub fn set_condition(branch: ConditionalBranch, condition: Value) -> Result<()> {
    BOOLEAN.check(condition)?;
    Ok(ffi!(LLVMSetCondition(branch, condition)))
}

/// LLVM leaves a copy's record of its spare room uninitialised, and any branch may be a copy.
pub fn add_destination(branch: IndirectBr, block: Block) {
    let context = branch.context();
    let handle = strays::handle_of(*branch, context.number());
    if context.state(|state| strays::remember(&mut state.measured_branches, handle)) {
        query!(llvmrs_ext_forget_spare_room(branch))
    }
    ffi!(LLVMAddDestination(branch, block))
}

pub fn callbr_default_dest(call: CallBr) -> Block {
    query!(LLVMGetCallBrDefaultDest(call))
}

pub fn callbr_indirect_dests(call: CallBr) -> Array<Block> {
    let count: u32 = query!(LLVMGetCallBrNumIndirectDests(call));
    (0..count).map(|index| -> Block { query!(LLVMGetCallBrIndirectDest(call, index)) }).collect()
}

fn case_fits(switch: Switch, value: CaseValue) -> Result<()> {
    let tested: Value = query!(LLVMGetOperand(switch, 0));
    has_type(*value, tested.ty())
}

fn case_exists(switch: Switch, index: u32) -> Result<()> {
    edge_within(1..query!(LLVMGetNumSuccessors(switch)), index, *switch)
}

pub fn add_case(switch: Switch, value: CaseValue, block: Block) -> Result<()> {
    case_fits(switch, value)?;
    Ok(ffi!(LLVMAddCase(switch, value, block)))
}

pub fn switch_default_dest(switch: Switch) -> Block {
    query!(LLVMGetSwitchDefaultDest(switch))
}

pub fn switch_case_value(switch: Switch, index: u32) -> Result<Value> {
    case_exists(switch, index)?;
    Ok(query!(LLVMGetSwitchCaseValue(switch, index)))
}

pub fn set_switch_case_value(switch: Switch, index: u32, value: CaseValue) -> Result<()> {
    case_exists(switch, index)?;
    case_fits(switch, value)?;
    Ok(ffi!(LLVMSetSwitchCaseValue(switch, index, value)))
}
