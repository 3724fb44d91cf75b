//! An index of which phis name which blocks. LLVM does not count that as a use, so deleting the block would leave them
//! dangling.
//!
//! A function's phis enter the index at the first query after the function has lost a block, so that plain building
//! pays nothing, and deleting many blocks searches the function once. Any other phi that names a block outside its own
//! function enters at once. A new block that no phi has been given needs no search at all.

use super::{
    context::{self, Number},
    foreign,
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
    /// Functions, and the blocks that have left them.
    waiting: Vec<Handle>,
    /// The last few blocks that a stub made, and that no stub has given to a phi.
    unnamed: Vec<Handle>,
}

/// Spares making a block, and `add_incoming`, a look at its context's state, in a program that deletes no block.
static ANY_SEARCHED: AtomicBool = AtomicBool::new(false);

/// Bounds the memory of a program that moves blocks for ever, and deletes none.
const MOST_WAITING: usize = 1 << 20;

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
            remember(&mut self.searched, handle);
            self.waiting.push(handle);
        }
    }

    fn catch_up(&mut self, context: Number) {
        while let Some(handle) = self.waiting.pop() {
            let Some(place) = recall(handle) else { continue };
            let blocks = Function::cast(place).into_iter().flat_map(Function::blocks).chain(Block::cast(place));
            blocks.for_each(|block| self.search(block, context));
        }
    }

    fn take_unnamed(&mut self, block: Block, context: Number) -> bool {
        let handle = handle_of(*block, context);
        self.unnamed.iter().rposition(|&new| new == handle).map(|place| self.unnamed.swap_remove(place)).is_some()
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
        index.unnamed.clear();
        match function {
            Some(function) => _ = index.searched.remove(&handle_of(*function, number)),
            None => index.searched = Handles::default(),
        }
    });
}

/// Passes on a block that has just been made in a function.
#[inline(always)]
pub fn note_new(block: Block) -> Block {
    if ANY_SEARCHED.load(Relaxed) {
        note_unnamed(block);
    }
    block
}

#[inline(never)]
fn note_unnamed(block: Block) {
    const FEW: usize = 16;
    with_index(*block, |index, context| {
        if index.unnamed.len() == 2 * FEW {
            index.unnamed.drain(..FEW);
        }
        index.unnamed.push(handle_of(*block, context))
    })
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
            index.waiting.push(handle_of(*block, context));
        }
        if index.waiting.len() > MOST_WAITING {
            index.catch_up(context);
        }
    })
}

/// To be called before `new` takes over the uses of `old`, as it then takes its place in its successors' phis too.
pub fn note_replacement(old: Block, new: Block) {
    if old.terminator().is_some() {
        with_index(*old, |index, context| {
            index.take_unnamed(new, context);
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

/// Whether no phi can name a block that is about to be deleted.
pub fn is_unnamed(block: Block) -> bool {
    // LLVM's own edits give a phi only blocks that have a terminator. A user's stub may give it any.
    with_index(*block, |index, context| index.take_unnamed(block, context))
        && block.terminator().is_none()
        && !foreign::any_lent()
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
        index.take_unnamed(block, context);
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
