//! Where a node keeps each of its fields.

use super::{classes::fields_of, fields::Field};
use crate::{
    ir::nodes::{NodeClass, NumberReader, construct_with_readers},
    stubs::prelude::*,
};
use std::sync::OnceLock;

#[derive(Clone, Copy)]
pub enum Place {
    /// The index of the field's first operand.
    Operand(usize),
    Number(NumberReader),
    /// The operations of an expression, or a field that the installed LLVM lacks.
    Elsewhere,
}

impl Place {
    pub fn operand(self) -> Option<usize> {
        if let Self::Operand(index) = self { Some(index) } else { None }
    }
}

/// The place of each of `fields_of(class)`. LLVM does not say, so this makes a node whose operands hold their own
/// names, in a context of its own, and looks.
pub fn places_of(class: NodeClass) -> &'static [Place] {
    static KNOWN: [OnceLock<Vec<Place>>; 1 << u8::BITS] = [const { OnceLock::new() }; 1 << u8::BITS];
    KNOWN[class as usize].get_or_init(|| {
        let context: Context = query!(LLVMContextCreate());
        let mark = |field: &Field| field.is_operand().then(|| context.string_metadata(field.name.as_bytes()));
        let marked: Vec<_> = fields_of(class).iter().map(|field| (field.name, mark(field))).collect();
        let (probe, readers) = construct_with_readers(context, class, true, &marked);
        let index_of = |mark| probe.operands().position(|operand| operand == Some(mark));
        let place = |(&(_, mark), reader): (&(_, Option<Metadata>), Option<NumberReader>)| {
            mark.and_then(index_of).map(Place::Operand).or(reader.map(Place::Number)).unwrap_or(Place::Elsewhere)
        };
        let places = marked.iter().zip(readers).map(place).collect();
        let () = query!(LLVMContextDispose(context));
        places
    })
}
