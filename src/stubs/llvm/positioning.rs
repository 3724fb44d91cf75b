use crate::{ocaml::collected::Collected, stubs::prelude::*};

#[binding]
pub fn builder(context: Context) -> Collected<BuilderState> {
    BuilderState::new(context)
}

#[binding]
pub fn position_at_end(block: Block, builder: AnyBuilder) -> Repositioned {
    builder.reposition(|| query!(LLVMPositionBuilderAtEnd(builder, block)))
}

family! {
    #[binding]
    |position| (instruction: Instruction, builder: AnyBuilder) -> Result<Repositioned> {
        instruction.placed()?;
        Ok(builder.reposition(|| query!(position(builder, instruction))))
    }
    position_before = LLVMPositionBuilderBefore,
    position_before_dbg_records = LLVMPositionBuilderBeforeInstrAndDbgRecords,
}

#[binding]
pub fn clear_insertion_position(builder: AnyBuilder) -> Repositioned {
    builder.reposition(|| query!(LLVMClearInsertionPosition(builder)))
}

#[binding]
pub fn insertion_block(builder: AnyBuilder) -> Result<Block> {
    builder.block()?.ok_or_else(Error::not_found)
}

#[binding]
pub fn builder_context(builder: AnyBuilder) -> Context {
    builder.context()
}
