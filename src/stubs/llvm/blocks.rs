use crate::{
    checks::{large_constants, replacement::ensure_no_address},
    lifetime::{loose, phi_index, visit},
    stubs::prelude::*,
};

#[binding]
pub fn basic_blocks(function: Function) -> Array<Block> {
    function.blocks().collect()
}

#[binding]
pub fn entry_block(function: Function) -> Result<Block> {
    let entry: Option<Block> = query!(LLVMGetFirstBasicBlock(function));
    entry.ok_or_else(|| {
        misuse!(Bad_state, "{} is a declaration, and has no blocks; give it one with append_block", function.line())
    })
}

#[binding]
pub fn create_block(context: Context, name: Name) -> Block {
    ffi!(LLVMCreateBasicBlockInContext(context, name))
}

#[binding]
pub fn append_block(context: Context, name: Name, function: Function) -> Block {
    phi_index::note_new(ffi!(LLVMAppendBasicBlockInContext(context, function, name)))
}

#[binding]
pub fn insert_block(context: Context, name: Name, before: Block) -> Result<Block> {
    before.placed()?;
    Ok(phi_index::note_new(ffi!(LLVMInsertBasicBlockInContext(context, before, name))))
}

fn take_out(block: Block) {
    phi_index::note_leaving(block);
    ffi!(LLVMRemoveBasicBlockFromParent(block));
    loose::note_removed(*block);
}

#[binding]
pub fn remove_block(block: Block) -> Result<()> {
    block.placed()?;
    ensure_no_address(block)?;
    Ok(take_out(block))
}

#[binding]
pub fn append_existing_block(block: Block, function: Function) -> Result<()> {
    ensure!(block.function().is_none(), Bad_state, "{block} is already in a function");
    Ok(ffi!(LLVMAppendExistingBasicBlock(function, block)))
}

family! {
    #[binding]
    |shift| (position: Block, block: Block) -> Result<()> {
        let function = position.placed()?;
        visit::ensure_editable(function.into())?;
        // LLVM moves a block only within its function.
        if block.function() != Some(function) {
            if block.function().is_some() {
                large_constants::forget(block.context());
                take_out(block);
            }
            append_existing_block(block, function)?;
        }
        Ok(ffi!(shift(block, position)))
    }
    move_block_before = LLVMMoveBasicBlockBefore,
    move_block_after = LLVMMoveBasicBlockAfter,
}

#[binding]
pub fn block_terminator(block: Block) -> Option<Instruction> {
    query!(LLVMGetBasicBlockTerminator(block))
}

#[binding]
pub fn value_of_block(block: Block) -> Value {
    *block
}

#[binding]
pub fn value_is_block(value: Value) -> bool {
    Block::cast(value).is_some()
}

#[binding]
pub fn block_of_value(value: Value) -> Result<Block> {
    Block::of(value)
}
