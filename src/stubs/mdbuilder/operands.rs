//! Which operand of a node holds which field.

use super::classes::fields_of;
use crate::{
    ir::nodes::{NodeClass, construct},
    stubs::prelude::*,
};
use std::sync::OnceLock;

/// The index of the first operand of each field, or `None` for a plain number. LLVM does not say, so this makes a node
/// whose fields hold their own names, in a context of its own, and looks.
pub fn operand_indices(class: NodeClass) -> &'static [Option<usize>] {
    static KNOWN: [OnceLock<Vec<Option<usize>>>; 1 << u8::BITS] = [const { OnceLock::new() }; 1 << u8::BITS];
    KNOWN[class as usize].get_or_init(|| {
        let context: Context = query!(LLVMContextCreate());
        let mark = |name: &str| Some(context.string_metadata(name.as_bytes()));
        let operands = fields_of(class).iter().filter(|field| field.is_operand());
        let marked: Vec<_> = operands.map(|field| (field.name, mark(field.name))).collect();
        let probe = construct(context, class, true, &marked);
        let index_of = |name| probe.operands().position(|operand| operand == mark(name));
        let indices = fields_of(class).iter().map(|field| index_of(field.name)).collect();
        let () = query!(LLVMContextDispose(context));
        indices
    })
}
