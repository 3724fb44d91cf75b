//! One step of each walk. The end is the null handle, so that OCaml's loops allocate nothing.

use super::aliases::{Alias, Ifunc};
use crate::{prelude::*, runtime::hints};

family! {
    |step| (module: Module) -> Nullable<Value> { query!(step(module)) }
    first_function = LLVMGetFirstFunction,
    last_function = LLVMGetLastFunction,
    first_global = LLVMGetFirstGlobal,
    last_global = LLVMGetLastGlobal,
    first_alias = LLVMGetFirstGlobalAlias,
    last_alias = LLVMGetLastGlobalAlias,
    first_ifunc = LLVMGetFirstGlobalIFunc,
    last_ifunc = LLVMGetLastGlobalIFunc,
}

family! {
    |step| (function: Function) -> Nullable<Value> { query!(step(function)) }
    next_function = LLVMGetNextFunction,
    previous_function = LLVMGetPreviousFunction,
    first_param = LLVMGetFirstParam,
    last_param = LLVMGetLastParam,
}

family! {
    |step| (variable: GlobalVariable) -> Nullable<Value> { query!(step(variable)) }
    next_global = LLVMGetNextGlobal,
    previous_global = LLVMGetPreviousGlobal,
}

family! {
    |step| (alias: Alias) -> Nullable<Value> { query!(step(alias)) }
    next_alias = LLVMGetNextGlobalAlias,
    previous_alias = LLVMGetPreviousGlobalAlias,
}

family! {
    |step| (ifunc: Ifunc) -> Nullable<Value> { query!(step(ifunc)) }
    next_ifunc = LLVMGetNextGlobalIFunc,
    previous_ifunc = LLVMGetPreviousGlobalIFunc,
}

family! {
    |step| (parameter: Argument) -> Nullable<Value> { query!(step(parameter)) }
    next_param = LLVMGetNextParam,
    previous_param = LLVMGetPreviousParam,
}

family! {
    |step| (function: Function) -> Nullable<Block> { query!(step(function)) }
    first_block = LLVMGetFirstBasicBlock,
    last_block = LLVMGetLastBasicBlock,
}

family! {
    |step| (block: Block) -> Result<Nullable<Block>> {
        block.placed()?;
        Ok(query!(step(block)))
    }
    next_block = LLVMGetNextBasicBlock,
    previous_block = LLVMGetPreviousBasicBlock,
}

#[inline(always)]
pub fn first_instr(block: Block) -> Nullable<Instruction> {
    Nullable(block.first())
}

pub fn last_instr(block: Block) -> Nullable<Instruction> {
    query!(LLVMGetLastInstruction(block))
}

#[inline(always)]
pub fn next_instr(instruction: Instruction) -> Result<Nullable<Instruction>> {
    // Instructions mostly lie in the order in which they were made or read. This is a few hundred of them, so that
    // a walk also finds the users of a value in the cache.
    const AHEAD: usize = 64 << 10;
    hints::will_visit(instruction.address() + AHEAD);
    instruction.placed()?;
    Ok(Nullable(instruction.next()))
}

pub fn previous_instr(instruction: Instruction) -> Result<Nullable<Instruction>> {
    instruction.placed()?;
    Ok(query!(LLVMGetPreviousInstruction(instruction)))
}

pub fn global_parent(global: Global) -> Result<Module> {
    global.module().ok_or_else(|| misuse!(No_position, "this global is in no module: {}", global.line()))
}

pub fn param_parent(parameter: Argument) -> Function {
    query!(LLVMGetParamParent(parameter))
}

#[inline(always)]
pub fn block_parent(block: Block) -> Result<Function> {
    block.placed()
}

#[inline(always)]
pub fn instr_parent(instruction: Instruction) -> Result<Block> {
    instruction.placed()
}
