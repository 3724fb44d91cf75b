//! Instructions and blocks with no parent, which a walk of the modules would miss.

use super::phi_index;
use crate::{
    prelude::*,
    runtime::{
        context::{self, Handles, Number},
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
/// Tells whether the handle is new to it.
pub fn remember(handles: &mut Handles, handle: Handle) -> bool {
    if handles.len() == handles.capacity() {
        handles.retain(|&handle| recall::<Value>(handle).is_some());
        handles.reserve(handles.len());
    }
    handles.insert(handle)
}

pub fn handle_of(value: Value, context: Number) -> Handle {
    table::expose(value.address(), Class::Value, context).0
}

#[cold]
pub(super) fn note_loose(value: Value, handle: Handle, context: Number) {
    context::state(context, |state| remember(&mut state.loose, handle));
    Phi::cast(value).into_iter().for_each(phi_index::note_phi);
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

pub fn loose(context: Context) -> Vec<Value> {
    context.state(|state| state.loose.iter().filter_map(|&handle| recall(handle)).filter(|&v| is_loose(v)).collect())
}

/// Those with no block, and those in a loose one.
pub fn loose_instructions(context: Context) -> impl Iterator<Item = Instruction> {
    let within = |value| {
        Instruction::cast(value).into_iter().chain(Block::cast(value).into_iter().flat_map(Block::instructions))
    };
    loose(context).into_iter().flat_map(within)
}
