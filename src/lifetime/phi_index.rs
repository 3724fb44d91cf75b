//! Which phis name which blocks. LLVM does not count that as a use, so deleting the block would leave them dangling.
//!
//! A function's phis enter the index at the first question after it has lost a block, so that plain building pays
//! nothing, and deleting many blocks searches the function once. Any other phi that names a block outside its own
//! function enters at once.

use super::{
    context::{self, Number},
    handle::{self, Handles, recall, remember},
    loose,
    table::{self, Handle},
};
use crate::{ir::*, ocaml::*, sys::*};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[derive(Default)]
struct PhiIndex {
    /// For a block's address, the phis that named it at some time.
    naming: FxHashMap<usize, SmallVec<[Handle; 2]>>,
    /// How many more may be added before the dead and the repeated are cleared out.
    room: usize,
    /// The functions that have all their phis in `naming`, or else are in `waiting`.
    searched: Handles,
    waiting: Vec<Handle>,
}

/// Spares `add_incoming` a look at its context's state, in a program that deletes no block.
static ANY_SEARCHED: AtomicBool = AtomicBool::new(false);

/// It asks for no part of the context, unless the value is loose and has not been seen.
fn handle_of(value: Value, context: Number) -> Handle {
    handle::expose(value, &Call { context }).unwrap_or_else(|_| unreachable!("the context has a number"))
}

fn with_index<T>(value: Value, access: impl FnOnce(&mut PhiIndex, Number) -> T) -> T {
    let context = value.context().number();
    context::part(context, |index| access(index, context))
}

impl PhiIndex {
    fn add(&mut self, phi: Handle, block: Block) {
        if self.room == 0 {
            self.clear_out();
        }
        self.room -= 1;
        self.naming.entry(block.address()).or_default().push(phi);
    }

    /// Doing this only when the size has doubled costs a constant for each addition.
    #[cold]
    fn clear_out(&mut self) {
        self.room = 64;
        self.naming.retain(|_, phis| {
            phis.retain(|phi| recall::<Value>(*phi).is_some());
            phis.sort_unstable_by_key(|phi| phi.raw());
            phis.dedup();
            self.room += phis.len();
            !phis.is_empty()
        });
        self.naming.shrink_to(2 * self.room);
    }

    fn add_phi(&mut self, phi: Phi, context: Number) {
        let handle = handle_of(*phi, context);
        phi.incoming_blocks().for_each(|block| self.add(handle, block));
    }

    fn search(&mut self, block: Block, context: Number) {
        for instruction in block.instructions() {
            table::will_visit(instruction.address() + 4096);
            Phi::cast(*instruction).into_iter().for_each(|phi| self.add_phi(phi, context));
        }
    }

    fn will_search(&mut self, function: Function, context: Number) {
        let handle = handle_of(*function, context);
        if !self.searched.contains(&handle) {
            ANY_SEARCHED.store(true, Relaxed);
            remember(&mut self.searched, handle, |_| true);
            self.waiting.push(handle);
        }
    }

    fn catch_up(&mut self, context: Number) {
        while let Some(handle) = self.waiting.pop() {
            let function = recall(handle).and_then(Function::cast);
            function.into_iter().flat_map(Function::blocks).for_each(|block| self.search(block, context));
        }
    }

    fn indexed(&self, block: Block) -> impl Iterator<Item = Phi> {
        self.naming.get(&block.address()).into_iter().flatten().filter_map(|&phi| recall(phi).and_then(Phi::cast))
    }

    fn all_candidates(&mut self, block: Block, context: Number) -> Vec<Phi> {
        block.function().into_iter().for_each(|function| self.will_search(function, context));
        self.catch_up(context);
        self.indexed(block).collect()
    }
}

/// Before a rewrite, which may make any phi in `function`, or else in any function.
pub fn forget_searches(context: Context, function: Option<Function>) {
    let number = context.number();
    context.existing_part(|index: &mut PhiIndex| {
        index.catch_up(number);
        match function {
            Some(function) => _ = index.searched.remove(&handle_of(*function, number)),
            None => index.searched = Handles::default(),
        }
    });
}

/// To be called on a phi that is in no block.
pub(super) fn note_phi(phi: Phi) {
    with_index(*phi, |index, context| index.add_phi(phi, context))
}

/// To be called before a block leaves its function and lives on.
pub fn note_leaving(block: Block) {
    let Some(function) = block.function() else { return };
    with_index(*block, |index, context| {
        index.will_search(function, context);
        // The search of the function will no longer find this block.
        if !index.waiting.is_empty() {
            index.search(block, context);
        }
    })
}

/// To be called before `new` takes over the uses of `old`, as it then takes its place in its successors' phis too.
pub fn note_replacement(old: Block, new: Block) {
    let terminator: Option<Instruction> = query!(LLVMGetBasicBlockTerminator(old));
    if terminator.is_some() {
        with_index(*old, |index, context| {
            for phi in index.all_candidates(old, context) {
                index.add(handle_of(*phi, context), new);
            }
        })
    }
}

/// To be called after LLVM has given a block new successors.
pub fn note_edges(block: Block) {
    block.successors().flat_map(Block::phis).for_each(|phi| phi.note_entry(block));
}

/// To be called after LLVM has added phis to a block.
pub fn note_new_phis(block: Block) {
    block.phis().for_each(|phi| phi.incoming_blocks().for_each(|source| phi.note_entry(source)));
}

/// The phis that may name `block`.
pub fn candidates(block: Block) -> Vec<Phi> {
    with_index(*block, |index, context| index.all_candidates(block, context))
}

/// The phis that may name one of `blocks` from outside its function, each with that block.
pub fn outside_candidates(context: Context, blocks: impl Iterator<Item = Block>) -> Vec<(Block, Phi)> {
    let number = context.number();
    let found = context.existing_part(|index: &mut PhiIndex| {
        index.catch_up(number);
        blocks.flat_map(|block| index.indexed(block).map(move |phi| (block, phi))).collect()
    });
    found.unwrap_or_default()
}

#[inline(never)]
fn note_incoming(phi: Phi, block: Block, shared: Option<Function>) {
    if loose::is_loose(*phi) {
        // `build_phi` may have just made it, and seeing it for the first time asks for parts of the context.
        handle_of(*phi, phi.context().number());
    }
    with_index(*phi, |index, context| {
        if shared.is_none_or(|function| index.searched.contains(&handle_of(*function, context))) {
            index.add(handle_of(*phi, context), block);
        }
    })
}

impl Phi {
    /// The only way to extend a phi. The caller has checked the value's type.
    #[inline]
    pub fn add_incoming(self, value: Value, block: Block) {
        self.note_entry(block);
        ffi!(LLVMAddIncoming(self, &[value][..], &[block][..], 1))
    }

    /// To be called when the phi comes to name a block.
    #[inline]
    pub fn note_entry(self, block: Block) {
        let shared = block.function().filter(|&function| self.enclosing_function() == Some(function));
        if shared.is_none() || ANY_SEARCHED.load(Relaxed) {
            note_incoming(self, block, shared);
        }
    }
}
