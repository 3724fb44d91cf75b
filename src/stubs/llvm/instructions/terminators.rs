use crate::{
    checks::operands::{BOOLEAN, has_type},
    ir::instructions::{Branch, CallBr, CaseValue, ConditionalBranch, IndirectBr, Switch, Terminator},
    lifetime::{
        handle::{Handles, remember},
        loose,
    },
    stubs::prelude::*,
};
use std::ops::Range;

#[binding]
#[inline]
pub fn is_terminator(value: Value) -> bool {
    Terminator::cast(value).is_some()
}

#[binding]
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

#[binding]
pub fn successor(terminator: Terminator, index: u32) -> Result<Block> {
    edge_within(0..num_successors(terminator), index, *terminator)?;
    Ok(query!(LLVMGetSuccessor(terminator, index)))
}

#[binding]
pub fn set_successor(terminator: Terminator, index: u32, block: Block) -> Result<()> {
    edge_within(0..num_successors(terminator), index, *terminator)?;
    Ok(ffi!(LLVMSetSuccessor(terminator, index, block)))
}

#[binding]
pub fn is_conditional(value: Value) -> bool {
    Branch::cast(value).is_some_and(|branch| query!(LLVMIsConditional(branch)))
}

#[binding]
pub fn is_branch(value: Value) -> bool {
    Branch::cast(value).is_some()
}

#[binding]
pub fn condition(branch: ConditionalBranch) -> Value {
    query!(LLVMGetCondition(branch))
}

#[binding]
pub fn set_condition(branch: ConditionalBranch, condition: Value) -> Result<()> {
    BOOLEAN.check(condition)?;
    Ok(ffi!(LLVMSetCondition(branch, condition)))
}

/// Each `indirectbr` whose record of its spare room is known to be right.
#[derive(Default)]
struct MeasuredBranches(Handles);

/// LLVM leaves a copy's record of its spare room uninitialised, and any branch may be a copy.
#[binding]
pub fn add_destination(branch: IndirectBr, block: Block) {
    let context = branch.context();
    let handle = loose::handle_of(*branch, context.number());
    if context.part(|measured: &mut MeasuredBranches| remember(&mut measured.0, handle)) {
        query!(ext::forget_spare_room(branch))
    }
    ffi!(LLVMAddDestination(branch, block))
}

#[binding]
pub fn callbr_default_dest(call: CallBr) -> Block {
    query!(LLVMGetCallBrDefaultDest(call))
}

#[binding]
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

#[binding]
pub fn add_case(switch: Switch, value: CaseValue, block: Block) -> Result<()> {
    case_fits(switch, value)?;
    Ok(ffi!(LLVMAddCase(switch, value, block)))
}

#[binding]
pub fn switch_default_dest(switch: Switch) -> Block {
    query!(LLVMGetSwitchDefaultDest(switch))
}

#[binding]
pub fn switch_case_value(switch: Switch, index: u32) -> Result<Value> {
    case_exists(switch, index)?;
    Ok(query!(LLVMGetSwitchCaseValue(switch, index)))
}

#[binding]
pub fn set_switch_case_value(switch: Switch, index: u32, value: CaseValue) -> Result<()> {
    case_exists(switch, index)?;
    case_fits(switch, value)?;
    Ok(ffi!(LLVMSetSwitchCaseValue(switch, index, value)))
}
