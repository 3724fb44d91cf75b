//! Prints values as LLVM does, but numbers a module once for all its values, until the IR changes.

use super::hidden_globals::with_globals_hidden;
use crate::{
    ir::{
        describe::{Printed, print_afresh, print_operand},
        *,
    },
    ocaml::*,
    sys::{edits::Epoch, *},
};
use std::ffi::c_void;

/// The numbers of one module's values, metadata and attribute groups, as of an epoch.
struct Numbering {
    raw: *mut c_void,
    module: Module,
    epoch: Epoch,
    prints: usize,
}

/// One with only the metadata of the functions printed, and one with all the module's.
type Numberings = [Option<Numbering>; 2];

// SAFETY: only the thread that has the context touches it.
unsafe impl Send for Numbering {}

impl Drop for Numbering {
    fn drop(&mut self) {
        query!(ext::numbering_free(self.raw))
    }
}

/// LLVM needs no numbers for what has names. A program that prints this few between edits is spared them too.
const FEW_PRINTS: usize = 32;

/// The numbering, and how often it has been asked for.
fn numbering(module: Module, all_metadata: bool) -> (*mut c_void, usize) {
    let epoch = Epoch::now();
    module.context().part(|numberings: &mut Numberings| {
        let kept = &mut numberings[usize::from(all_metadata)];
        kept.take_if(|old| old.module != module || old.epoch != epoch);
        let new = || Numbering { raw: query!(ext::numbering_new(module, all_metadata)), module, epoch, prints: 0 };
        let numbering = kept.get_or_insert_with(new);
        numbering.prints += 1;
        (numbering.raw, numbering.prints)
    })
}

/// Gives each `!N` and `#N` outside a string the number that it would have, had no other function been printed.
fn renumbered(text: Bytes, numbering: *mut c_void) -> Bytes {
    const SIGILS: &[u8] = b"!#";
    let (mut result, mut in_string) = (Vec::with_capacity(text.len()), false);
    for piece in text.split_inclusive(|&byte| byte == b'"' || SIGILS.contains(&byte)) {
        let sigil = result.last().copied().filter(|byte| !in_string && SIGILS.contains(byte));
        let (digits, rest) = piece.split_at(piece.iter().take_while(|byte| byte.is_ascii_digit()).count());
        match sigil.and_then(|sigil| Some((sigil, str::from_utf8(digits).ok()?.parse::<u32>().ok()?))) {
            Some((sigil, slot)) => {
                let alone: u32 = query!(ext::number_alone(numbering, sigil == b'!', slot));
                result.extend_from_slice(alone.to_string().as_bytes())
            }
            None => result.extend_from_slice(digits),
        }
        result.extend_from_slice(rest);
        in_string ^= piece.ends_with(b"\"");
    }
    Bytes(result)
}

/// Whether LLVM failed to find the number of a struct with no name, which it looks for among the globals.
fn lacks_type_number(text: &[u8]) -> bool {
    const MARK: &[u8] = b"%\"type 0x";
    text.windows(MARK.len()).any(|window| window == MARK)
}

pub fn print(value: Value) -> Bytes {
    let Some(module) = value.module() else { return print_afresh(value) };
    let (numbering, prints) = numbering(module, query!(ext::needs_all_metadata(value)));
    let print = || -> Bytes { query!(ext::print_numbered(value, numbering)) };
    let is_numbered = || -> bool { query!(ext::has_numbered_module(numbering)) };
    Printed::Value(value).with(|| {
        if prints > FEW_PRINTS && !is_numbered() {
            query!(ext::number_module(numbering))
        }
        let quick = is_numbered().then(|| with_globals_hidden(module, print)).filter(|text| !lacks_type_number(text));
        renumbered(quick.unwrap_or_else(print), numbering)
    })
}

/// As an operand, without its type: `%x`, `%3` or `@f`.
pub fn print_reference(value: Value) -> Bytes {
    let Some(module) = value.module() else { return print_operand(value, false) };
    let (numbering, _) = numbering(module, false);
    on_large_stack(|| query!(ext::print_numbered_name(value, value.enclosing_function(), numbering)))
}
