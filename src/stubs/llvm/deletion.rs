use crate::{
    lifetime::{deletion, scope::Scope},
    stubs::prelude::*,
};

#[binding]
pub fn dispose_module(module: Module) -> Result<()> {
    deletion::dispose_module(module)
}

#[binding]
pub fn delete_function(function: Function) -> Result<()> {
    deletion::delete(function.into())
}

#[binding]
pub fn delete_global(variable: GlobalVariable) -> Result<()> {
    deletion::delete(Scope::Global(Global::of(*variable)?))
}

#[binding]
pub fn delete_block(block: Block) -> Result<()> {
    deletion::delete(Scope::Block(block))
}

#[binding]
pub fn delete_instruction(instruction: Instruction) -> Result<()> {
    deletion::delete(Scope::Instruction(instruction))
}
