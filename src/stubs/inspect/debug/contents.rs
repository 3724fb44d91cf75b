//! Reads the fields of a node in full, with the same table that `Llvm_mdbuilder` uses to fill them.

use crate::{
    ir::nodes::NodeClass,
    stubs::{
        mdbuilder::{
            classes::fields_of,
            elements::integer_constant,
            fields::{Arity, Field, Sort},
            places::{Place, places_of},
        },
        prelude::*,
    },
};
use llvm_sys::debuginfo::{LLVMGetMetadataKind, LLVMMetadataKind};
use std::ffi::c_char;

#[ocaml_name("Llvm_inspect.Debug.field")]
pub enum FieldValue {
    Absent,
    No,
    Yes,
    /// Most numbers are small, and an `int64` is slow to allocate.
    Small(i32),
    Large(Int64),
    Wide(Value),
    Word(Bytes),
    Words(List<Bytes>),
    Chars(Bytes),
    Child(Metadata),
    Several(List<FieldValue>),
}

#[ocaml_name("Llvm_inspect.Debug.contents")]
pub enum MetadataContents {
    Fields(NodeClass, Array<FieldValue>),
    Literal(Bytes),
    Wrapped(Value),
    Arguments(List<Value>),
}

fn integer(number: u64) -> FieldValue {
    i32::try_from(number as i64).map_or(FieldValue::Large(Int64(number as i64)), FieldValue::Small)
}

fn keyword(prefix: &str, number: u64) -> Option<Bytes> {
    let number = u32::try_from(number).ok()?;
    let name: Bytes = query!(ext::debug_keyword_name(prefix.as_ptr().cast::<c_char>(), prefix.len(), number));
    (!name.is_empty()).then_some(name)
}

fn of_number(sort: Sort, number: u64) -> FieldValue {
    match sort {
        Sort::Truth if number == 0 => FieldValue::No,
        Sort::Truth => FieldValue::Yes,
        Sort::Keyword(..) | Sort::Flags(_) if number == 0 => FieldValue::Absent,
        Sort::Keyword(prefix, _) => keyword(prefix, number).map_or(integer(number), FieldValue::Word),
        Sort::Flags(prefix) => {
            let names: Bytes = query!(ext::debug_flag_names(number as u32, prefix == "DISPFlag"));
            let names = names.split(|&byte| byte == b' ').filter(|name| !name.is_empty());
            FieldValue::Words(List(names.map(|name| Bytes(name.into())).collect()))
        }
        Sort::Choice(names, first) => {
            let name = names.get(number.wrapping_sub(first as u64) as usize);
            name.map_or(integer(number), |name| FieldValue::Word(Bytes(name.as_bytes().into())))
        }
        _ => integer(number),
    }
}

fn of_operand(sort: Sort, operand: Option<Metadata>) -> FieldValue {
    let Some(operand) = operand else { return FieldValue::Absent };
    let plain = match sort {
        Sort::Text | Sort::Source => operand.text().map(FieldValue::Chars),
        Sort::Bound(_) => integer_constant(operand).map(|(constant, bits)| match bits {
            ..=64 => integer(i64::cast_unsigned(query!(LLVMConstIntGetSExtValue(constant)))),
            _ => FieldValue::Wide(constant),
        }),
        _ => None,
    };
    plain.unwrap_or(FieldValue::Child(operand))
}

/// Each operation as a word, followed by its arguments as numbers.
fn operations(expression: Metadata) -> FieldValue {
    let mut count = 0;
    let first: *const u64 = query!(ext::expression_words(expression, &raw mut count));
    // SAFETY: the expression holds that many words.
    let mut words = (0..count).map(|index| unsafe { *first.add(index) });
    let mut all = vec![];
    while let Some(operation) = words.next() {
        all.push(FieldValue::Word(keyword("DW_OP_", operation).unwrap_or_else(|| Bytes(operation.to_string().into()))));
        let arity: u32 = query!(ext::operation_arity(operation));
        all.extend(words.by_ref().take(arity as usize).map(integer));
    }
    FieldValue::Several(List(all))
}

/// `class` is the node's, and `position` is that of one of its fields.
fn read(node: Metadata, class: NodeClass, position: usize) -> FieldValue {
    let Field { name, sort, arity, .. } = fields_of(class)[position];
    match (places_of(class)[position], arity) {
        (Place::Operand(first), Arity::Many) => {
            FieldValue::Several(List(node.operands().skip(first).map(|operand| of_operand(sort, operand)).collect()))
        }
        // Some classes leave out their last operands while those are null.
        (Place::Operand(index), _) => of_operand(sort, node.operands().nth(index).flatten()),
        // SAFETY: the reader is for the node's class.
        (Place::Number(reader), _) => match (unsafe { reader.read(node) }, sort) {
            (Some(number), _) => of_number(sort, number),
            (None, Sort::Wide) => FieldValue::Wide(query!(ext::node_wide_number(node, name == "denominator"))),
            (None, _) => FieldValue::Absent,
        },
        (Place::Elsewhere, Arity::Many) => operations(node),
        (Place::Elsewhere, _) => FieldValue::Absent,
    }
}

fn fields(node: Metadata, class: NodeClass) -> Array<FieldValue> {
    (0..fields_of(class).len()).map(|position| read(node, class, position)).collect()
}

#[binding]
pub fn field_at(node: Metadata, position: usize) -> Result<FieldValue> {
    let class = node.class().filter(|&class| position < fields_of(class).len());
    Ok(read(node, class.ok_or_else(|| wrong_kind("a node that has this field", node))?, position))
}

/// A text or a keyword. A keyword that has no name is its number.
#[binding]
pub fn text_at(node: Metadata, position: usize) -> Result<Bytes> {
    Ok(match field_at(node, position)? {
        FieldValue::Chars(text) | FieldValue::Word(text) => text,
        FieldValue::Small(number) => Bytes(number.to_string().into()),
        _ => Bytes::default(),
    })
}

#[binding]
pub fn contents(metadata: Metadata) -> Result<MetadataContents> {
    use LLVMMetadataKind::*;
    // SAFETY: live metadata.
    Ok(match unsafe { LLVMGetMetadataKind(metadata.raw()) } {
        LLVMMDStringMetadataKind => MetadataContents::Literal(metadata.text().unwrap_or_default()),
        LLVMConstantAsMetadataMetadataKind | LLVMLocalAsMetadataMetadataKind => {
            MetadataContents::Wrapped(query!(ext::wrapped_value(metadata)))
        }
        LLVMDIArgListMetadataKind => MetadataContents::Arguments(List(metadata.listed_arguments())),
        _ => {
            let class = metadata.class().ok_or_else(|| wrong_kind("a node of a known class", metadata))?;
            MetadataContents::Fields(class, fields(metadata, class))
        }
    })
}

/// The operands of a tuple, and nothing for anything else.
#[binding]
pub fn tuple_elements(metadata: Metadata) -> List<Option<Metadata>> {
    List(if metadata.is(&[NodeClass::Plain]) { metadata.operands().collect() } else { vec![] })
}
