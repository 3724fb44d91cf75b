//! Which phis name which blocks. LLVM does not count that as a use, so deleting the block would leave them dangling.
//!
//! A phi that names a block outside its own function is always in the index. The others enter it when their function
//! first loses a block, so that plain building pays nothing, and deleting many blocks searches the function once.

use super::{
    handle::{self, Handles, recall},
    table::Handle,
};
use crate::{ir::*, ocaml::*, sys::*};
use std::{
    collections::BTreeSet,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

#[derive(Default)]
struct PhiIndex {
    /// A block's address, and the handle of a phi that named it at some time.
    pairs: BTreeSet<(usize, RawOCaml)>,
    /// The functions that have all their phis in `pairs`.
    searched: Handles,
    /// The size after the dead were last cleared out.
    living: usize,
}

/// Spares `add_incoming` a look at its context's state, in a program that deletes no block.
static ANY_SEARCHED: AtomicBool = AtomicBool::new(false);

fn live_phi(handle: RawOCaml) -> Option<Phi> {
    recall(Handle::from_raw(handle)).and_then(Phi::cast)
}

impl PhiIndex {
    /// Doing this only when the size has doubled costs a constant for each addition.
    fn clear_out_dead(&mut self) {
        if self.pairs.len() + self.searched.len() > 2 * self.living {
            self.pairs.retain(|&(_, phi)| live_phi(phi).is_some());
            self.searched.retain(|&function| recall::<Value>(function).is_some());
            self.living = self.pairs.len() + self.searched.len();
        }
    }
}

/// After a rewrite, which may have made any phi.
pub fn forget_searches(context: Context) {
    context.existing_part(|index: &mut PhiIndex| index.searched = Handles::default());
}

fn handle_of(value: Value) -> Handle {
    handle::expose(value, &Call::default()).unwrap_or_else(|_| unreachable!("an argument's context has a number"))
}

fn record(phi: Phi, blocks: impl IntoIterator<Item = Block>) {
    let handle = handle_of(*phi).raw();
    phi.context().part(|index: &mut PhiIndex| {
        index.clear_out_dead();
        index.pairs.extend(blocks.into_iter().map(|block| (block.address(), handle)));
    })
}

/// To be called on a phi that is in no block.
pub(super) fn note_phi(phi: Phi) {
    record(phi, phi.incoming_blocks())
}

/// To be called before a block leaves its function, in any way.
pub fn note_leaving(block: Block) {
    let Some(function) = block.function() else { return };
    let handle = handle_of(*function);
    ANY_SEARCHED.store(true, Relaxed);
    let is_first = block.context().part(|index: &mut PhiIndex| {
        index.clear_out_dead();
        index.searched.insert(handle)
    });
    if is_first {
        function.instructions().filter_map(|instruction| Phi::cast(*instruction)).for_each(note_phi);
    }
}

/// To be called before `new` takes over the uses of `old`, as it then takes its place in some phis too.
pub fn note_replacement(old: Block, new: Block) {
    note_leaving(old);
    candidates(old.context(), &[old]).into_iter().for_each(|(_, phi)| record(phi, [new]));
}

/// The indexed phis that may name one of `blocks`, each with that block.
pub fn candidates(context: Context, blocks: &[Block]) -> Vec<(Block, Phi)> {
    context.part(|index: &mut PhiIndex| {
        let naming = |&block: &Block| {
            let pairs = index.pairs.range((block.address(), RawOCaml::MIN)..=(block.address(), RawOCaml::MAX));
            pairs.filter_map(move |&(_, phi)| Some((block, live_phi(phi)?)))
        };
        blocks.iter().flat_map(naming).collect()
    })
}

#[inline(never)]
fn is_searched(function: Function) -> bool {
    let handle = handle_of(*function);
    function.context().part(|index: &mut PhiIndex| index.searched.contains(&handle))
}

impl Phi {
    /// The only way to extend a phi. The caller has checked the value's type.
    #[inline]
    pub fn add_incoming(self, value: Value, block: Block) {
        let shared = block.function().filter(|&function| self.enclosing_function() == Some(function));
        if shared.is_none_or(|function| ANY_SEARCHED.load(Relaxed) && is_searched(function)) {
            record(self, [block]);
        }
        ffi!(LLVMAddIncoming(self, &[value][..], &[block][..], 1))
    }
}
