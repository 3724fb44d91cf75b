use crate::{ir::scope::Scope, prelude::*, runtime::deletion};

pub fn dispose_module(module: Module) -> Result<()> {
    deletion::dispose_module(module)
}

pub fn delete_function(function: Function) -> Result<()> {
    deletion::delete(function.into())
}

pub fn delete_global(variable: GlobalVariable) -> Result<()> {
    deletion::delete(Scope::Global(Global::of(*variable)?))
}

pub fn delete_block(block: Block) -> Result<()> {
    deletion::delete(Scope::Block(block))
}

pub fn delete_instruction(instruction: Instruction) -> Result<()> {
    deletion::delete(Scope::Instruction(instruction))
}
