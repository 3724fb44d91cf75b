//! Reads what a view needs from most nodes into one block of immediates, which takes no GC root and no Rust allocation.

use crate::{
    lifetime::table,
    ocaml::blocks::array_of,
    stubs::{
        mdbuilder::{
            classes::fields_of,
            elements::integer_constant,
            fields::{Arity, Sort},
            places::{Place, places_of},
        },
        prelude::*,
    },
};

/// A word for each field of a node, and then the number of its class. What is no node has no words.
///
/// A field that holds a node has its handle, a number or a constant bound has its low bits, and a text has 1. A null
/// has 0, and so has what one word cannot tell.
#[ocaml_name("int array")]
pub struct Glance(Metadata);

enum Word {
    Number(u64),
    Node(Metadata),
}

impl ToOCaml for Word {
    const IMMEDIATE: bool = true;
    #[inline(always)]
    fn to_ocaml(self, call: &mut Call) -> Result<RawOCaml> {
        match self {
            Self::Number(number) => (number.cast_signed() << 1 >> 1).to_ocaml(call),
            Self::Node(node) => node.to_ocaml(call),
        }
    }
}

#[inline(always)]
fn of_operand(sort: Sort, operand: Metadata) -> Word {
    match sort {
        Sort::Text | Sort::Source => Word::Number(1),
        Sort::Bound(_) => Word::Number(match integer_constant(operand) {
            Some((constant, ..=64)) => i64::cast_unsigned(query!(LLVMConstIntGetSExtValue(constant))),
            _ => 0,
        }),
        _ => Word::Node(operand),
    }
}

impl ToOCaml for Glance {
    #[inline(always)]
    fn to_ocaml(self, call: &mut Call) -> Result<RawOCaml> {
        let Self(node) = self;
        let Some(class) = node.class() else { return array_of(std::iter::empty::<Word>(), call) };
        let (fields, places, mut count) = (fields_of(class), places_of(class), 0);
        let first: *const LLVMMetadataRef = query!(ext::node_operands(node, &raw mut count));
        // SAFETY: the node has that many operands, each null or alive, and nothing here edits it.
        let operand = |index| if index < count { unsafe { Metadata::from_raw(*first.add(index)) } } else { None };
        let word = |position: usize| match fields.get(position).zip(places.get(position)) {
            None => Word::Number(class as u64),
            Some((field, _)) if field.arity == Arity::Many => Word::Number(0),
            Some((field, &Place::Operand(index))) => {
                operand(index).map_or(Word::Number(0), |held| of_operand(field.sort, held))
            }
            // SAFETY: the reader is for the node's class.
            Some((_, Place::Number(reader))) => Word::Number(unsafe { reader.read(node) }.unwrap_or(0)),
            Some((_, Place::Elsewhere)) => Word::Number(0),
        };
        array_of((0..fields.len() + 1).map(word), call)
    }
}

#[binding]
pub fn glance(metadata: Metadata) -> Glance {
    // Nodes tend to be read in the order in which they were made, so the next few lie just ahead.
    const AHEAD: usize = 1024;
    table::will_visit(metadata.address() + AHEAD);
    Glance(metadata)
}
