//! What a walk of the modules would miss: instructions and blocks with no parent, and phis that name a block
//! of another function, which LLVM does not count as a use of it.

use crate::{
    prelude::*,
    runtime::{
        context::{self, Handles, Number, State},
        handle::recall,
        table::{self, Class, Handle},
    },
};

#[inline(always)]
pub fn is_loose(value: Value) -> bool {
    Instruction::cast(value).is_some_and(|instruction| instruction.block().is_none())
        || Block::cast(value).is_some_and(|block| block.function().is_none())
}

/// Adds to a set, first clearing out the dead if it would grow, so that it stays near the size of the living.
fn remember(handles: &mut Handles, handle: Handle) {
    if handles.len() == handles.capacity() {
        handles.retain(|&handle| recall::<Value>(handle).is_some());
        handles.reserve(handles.len());
    }
    handles.insert(handle);
}

/// The members of a set that are alive and satisfy `keep`. The others leave it.
fn current(context: Context, set: fn(&mut State) -> &mut Handles, keep: fn(Value) -> bool) -> Vec<Value> {
    context.state(|state| {
        set(state).retain(|&handle| recall(handle).is_some_and(keep));
        set(state).shrink_to_fit();
        set(state).iter().filter_map(|&handle| recall(handle)).collect()
    })
}

fn handle_of(value: Value, context: Number) -> Handle {
    table::expose(value.address(), Class::Value, context).0
}

#[cold]
pub(super) fn note_loose(value: Value, handle: Handle, context: Number) {
    context::state(context, |state| remember(&mut state.loose, handle));
    Phi::cast(value).into_iter().for_each(note_stray);
    // A builder with no position can make several instructions in one call, and return only the last.
    for operand in value.operands().iter().filter_map(|slot| slot.value) {
        if is_loose(operand) && table::lookup(operand.address(), Class::Value).is_none() {
            note_loose(operand, handle_of(operand, context), context);
        }
    }
}

/// To be called on an instruction or block once it has been taken out of its parent.
pub fn note_removed(value: Value) {
    let context = value.context().number();
    note_loose(value, handle_of(value, context), context);
}

#[cold]
fn note_stray(phi: Phi) {
    let context = phi.context().number();
    let handle = handle_of(*phi, context);
    context::state(context, |state| remember(&mut state.stray_phis, handle));
}

/// To be called before a block leaves its function, or is replaced.
pub fn note_leaving(block: Block) {
    let around = block.function().into_iter().flat_map(phis_in).filter(|phi| phi.names(block));
    around.chain(block.instructions().filter_map(|instruction| Phi::cast(*instruction))).for_each(note_stray);
}

pub fn loose(context: Context) -> Vec<Value> {
    current(context, |state| &mut state.loose, is_loose)
}

pub fn stray_phis(context: Context) -> impl Iterator<Item = Phi> {
    current(context, |state| &mut state.stray_phis, |_| true).into_iter().filter_map(Phi::cast)
}

pub fn phis_in(function: Function) -> impl Iterator<Item = Phi> {
    function.instructions().filter_map(|instruction| Phi::cast(*instruction))
}

impl Phi {
    pub fn incoming_blocks(self) -> impl Iterator<Item = Block> {
        (0..self.operands().len() as u32).map(move |index| query!(LLVMGetIncomingBlock(self, index)))
    }

    pub fn names(self, block: Block) -> bool {
        self.incoming_blocks().any(|incoming| incoming == block)
    }

    /// The only way to extend a phi. The caller has checked the value's type.
    #[inline]
    pub fn add_incoming(self, value: Value, block: Block) {
        if block.function().is_none() || block.function() != self.enclosing_function() {
            note_stray(self);
        }
        ffi!(LLVMAddIncoming(self, &[value][..], &[block][..], 1))
    }
}
