//! Takes one step along each of LLVM's lists. The end of a list is the null handle, so that OCaml's loops allocate
//! nothing.

use super::aliases::{Alias, Ifunc};
use crate::{lifetime::table::will_visit, stubs::prelude::*};

family! {
    #[binding]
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
    #[binding]
    |step| (function: Function) -> Nullable<Value> { query!(step(function)) }
    next_function = LLVMGetNextFunction,
    previous_function = LLVMGetPreviousFunction,
    first_param = LLVMGetFirstParam,
    last_param = LLVMGetLastParam,
}

family! {
    #[binding]
    |step| (variable: GlobalVariable) -> Nullable<Value> { query!(step(variable)) }
    next_global = LLVMGetNextGlobal,
    previous_global = LLVMGetPreviousGlobal,
}

family! {
    #[binding]
    |step| (alias: Alias) -> Nullable<Value> { query!(step(alias)) }
    next_alias = LLVMGetNextGlobalAlias,
    previous_alias = LLVMGetPreviousGlobalAlias,
}

family! {
    #[binding]
    |step| (ifunc: Ifunc) -> Nullable<Value> { query!(step(ifunc)) }
    next_ifunc = LLVMGetNextGlobalIFunc,
    previous_ifunc = LLVMGetPreviousGlobalIFunc,
}

family! {
    #[binding]
    |step| (parameter: Argument) -> Nullable<Value> { query!(step(parameter)) }
    next_param = LLVMGetNextParam,
    previous_param = LLVMGetPreviousParam,
}

family! {
    #[binding]
    |step| (function: Function) -> Nullable<Block> { query!(step(function)) }
    first_block = LLVMGetFirstBasicBlock,
    last_block = LLVMGetLastBasicBlock,
}

family! {
    #[binding]
    |step| (block: Block) -> Result<Nullable<Block>> {
        block.placed()?;
        Ok(query!(step(block)))
    }
    next_block = LLVMGetNextBasicBlock,
    previous_block = LLVMGetPreviousBasicBlock,
}

#[binding]
#[inline(always)]
pub fn first_instr(block: Block) -> Nullable<Instruction> {
    Nullable(block.first())
}

#[binding]
pub fn last_instr(block: Block) -> Nullable<Instruction> {
    query!(LLVMGetLastInstruction(block))
}

#[binding]
#[inline(always)]
pub fn next_instr(instruction: Instruction) -> Result<Nullable<Instruction>> {
    // Instructions mostly lie in the order in which they were made or read. This is a few hundred of them, so that
    // a walk also finds the users of a value in the cache.
    const AHEAD: usize = 64 << 10;
    will_visit(instruction.address() + AHEAD);
    // By now that has left the nearest cache.
    will_visit(instruction.address() + (1 << 10));
    instruction.placed()?;
    Ok(Nullable(instruction.next()))
}

#[binding]
pub fn previous_instr(instruction: Instruction) -> Result<Nullable<Instruction>> {
    instruction.placed()?;
    Ok(query!(LLVMGetPreviousInstruction(instruction)))
}

#[binding]
pub fn global_parent(global: Global) -> Result<Module> {
    global.module().ok_or_else(|| misuse!(No_position, "this global is in no module: {}", global.line()))
}

#[binding]
pub fn param_parent(parameter: Argument) -> Function {
    query!(LLVMGetParamParent(parameter))
}

#[binding]
#[inline(always)]
pub fn block_parent(block: Block) -> Result<Function> {
    block.placed()
}

#[binding]
#[inline(always)]
pub fn instr_parent(instruction: Instruction) -> Result<Block> {
    instruction.placed()
}
