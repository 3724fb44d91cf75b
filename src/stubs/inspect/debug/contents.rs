//! All the fields of a node in one call, read by the table that `Llvm_mdbuilder` fills them by.

use crate::{
    ir::nodes::NodeClass,
    stubs::{
        mdbuilder::{
            classes::fields_of,
            elements::integer_constant,
            fields::{Arity, Field, Sort},
            operands::operand_indices,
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
    /// Its class, the number of that class, and its fields.
    Fields(NodeClass, u8, Array<FieldValue>),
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

fn fields(node: Metadata, class: NodeClass) -> Array<FieldValue> {
    let mut numbers = [0; u32::BITS as usize];
    let present: u32 = query!(ext::node_numbers(node, numbers.as_mut_ptr()));
    let mut numbers = (0..).map(|index| (present >> index & 1 == 1).then(|| numbers[index]));
    let size: u32 = query!(ext::node_size(node));
    // Some classes leave out their last operands while those are null.
    let operand = |index: u32| if index < size { query!(ext::node_operand(node, index)) } else { None };
    let read = |(field, index): (&Field, &Option<usize>)| match (index.map(|index| index as u32), field.arity) {
        (Some(first), Arity::Many) => {
            FieldValue::Several(List((first..size).map(|index| of_operand(field.sort, operand(index))).collect()))
        }
        (Some(index), _) => of_operand(field.sort, operand(index)),
        (None, Arity::Many) => operations(node),
        (None, _) => match (numbers.next().flatten(), field.sort) {
            (Some(number), sort) => of_number(sort, number),
            (None, Sort::Wide) => FieldValue::Wide(query!(ext::node_wide_number(node, field.name == "denominator"))),
            (None, _) => FieldValue::Absent,
        },
    };
    fields_of(class).iter().zip(operand_indices(class)).map(read).collect()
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
        LLVMDIArgListMetadataKind => {
            let argument = |index: usize| query!(ext::listed_argument(metadata, index));
            MetadataContents::Arguments(List((0..).map_while(argument).collect()))
        }
        _ => {
            let class = metadata.class().ok_or_else(|| wrong_kind("a node of a known class", metadata))?;
            MetadataContents::Fields(class, class as u8, fields(metadata, class))
        }
    })
}

/// The operands of a tuple, and nothing for anything else.
#[binding]
pub fn tuple_elements(metadata: Metadata) -> List<Option<Metadata>> {
    List(if metadata.is(&[NodeClass::Plain]) { metadata.operands().collect() } else { vec![] })
}
