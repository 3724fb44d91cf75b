//! Finds the subprogram around a lexical block, without walking all the blocks between them each time.

use super::temporaries::context_of;
use crate::ir::{node_kinds::DiAnyScope, nodes::NodeClass::*, *};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

kinds! { Metadata:
    DiScope = ("a scope", |m| if is_block(m) { subprogram(m).is_some() } else { DiAnyScope::cast(m).is_some() }),
    DiLocalScope = ("a local scope (a DISubprogram, or a block in one)", |m| subprogram(m).is_some()),
}

/// For a block, one further out. Both are resolved, as are all between, so none of them can be replaced or freed.
#[derive(Default)]
struct Shortcuts(FxHashMap<Metadata, Metadata>);

fn is_block(scope: Metadata) -> bool {
    scope.is(&[DILexicalBlock, DILexicalBlockFile])
}

fn is_resolved_block(scope: &Metadata) -> bool {
    is_block(*scope) && !scope.is_unresolved()
}

/// `scope`, or a block around it with no temporary node between them.
pub fn far_out(scope: Metadata) -> Metadata {
    if !is_resolved_block(&scope) {
        return scope;
    }
    context_of(scope).part(|Shortcuts(known): &mut Shortcuts| {
        let (mut path, mut block) = (vec![], scope);
        let outermost = loop {
            match known.entry(block) {
                Entry::Occupied(shortcut) => break *shortcut.get(),
                // This ends the walk if the blocks form a ring.
                Entry::Vacant(place) => path.push(*place.insert(block)),
            }
            let Some(outer) = block.outer().filter(is_resolved_block) else { break block };
            block = outer;
        };
        known.extend(path.into_iter().map(|block| (block, outermost)));
        outermost
    })
}

/// The subprogram that a local scope is, or is in.
pub fn subprogram(scope: Metadata) -> Option<Metadata> {
    far_out(scope).subprogram()
}

/// To be called before an operand of `node` is changed.
pub fn note_change(node: Metadata) {
    context_of(node).existing_part(|shortcuts: &mut Shortcuts| {
        if shortcuts.0.contains_key(&node) {
            *shortcuts = Shortcuts::default();
        }
    });
}
