//! Making a node from its elements, and changing a distinct one.

use super::{
    classes::{feature_of, fields_of},
    elements::NodeElement,
    fields::{Arity, Field},
    places::places_of,
};
use crate::{
    ir::{
        node_kinds::*,
        nodes::{NodeClass, construct, debug_keyword},
    },
    lifetime::temporaries,
    stubs::{debuginfo::cycles::temporary_mdnode, prelude::*},
    sys::versions::Feature,
};

fn names(class: NodeClass) -> Vec<&'static str> {
    fields_of(class).iter().map(|field| field.name).collect()
}

#[binding]
pub fn fields(class: NodeClass) -> List<String> {
    List(names(class).into_iter().map(String::from).collect())
}

fn position_of(class: NodeClass, name: &Bytes) -> Result<usize> {
    let found = fields_of(class).iter().position(|field| field.name.as_bytes() == &**name);
    found.ok_or_else(|| misuse!(Bad_string, "{class:?} has no field \"{name}\", only: {}", names(class).join(", ")))
}

/// The field that an element at `position` fills, and how many of its elements come before.
fn field_at(class: NodeClass, position: usize) -> Result<(Field, usize)> {
    let fields = fields_of(class);
    match (fields.get(position), fields.last()) {
        (Some(field), _) => Ok((*field, 0)),
        (None, Some(last)) if last.arity == Arity::Many => Ok((*last, position + 1 - fields.len())),
        _ => Err(misuse!(
            Out_of_range,
            "too many elements for the {} fields of {class:?}: {}",
            fields.len(),
            names(class).join(", ")
        )),
    }
}

type Filled = Vec<(&'static str, Option<Metadata>)>;

fn fill_all(context: Context, class: NodeClass, elements: &[(Option<Bytes>, NodeElement)]) -> Result<Filled> {
    let (mut filled, mut unnamed): (Filled, _) = (vec![], 0..);
    for (name, element) in elements {
        let position =
            name.as_ref().map_or_else(|| Ok(unnamed.next().unwrap_or_default()), |name| position_of(class, name))?;
        let (field, _) = field_at(class, position)?;
        if field.arity != Arity::Many {
            // A null only holds a place, which an element with a name may take.
            if element.is_null() {
                continue;
            }
            let is_new = filled.iter().all(|(other, _)| *other != field.name);
            ensure!(is_new, Bad_state, "the field {} of {class:?} is given twice", field.name);
        }
        filled.push((field.name, field.fill(context, class, element)?));
    }
    for field in fields_of(class).iter().filter(|field| field.arity == Arity::Required) {
        let is_given = filled.iter().any(|(name, _)| *name == field.name);
        ensure!(is_given, Bad_state, "the field {} of {class:?} is required", field.name);
    }
    Ok(filled)
}

/// The rules that tie one field to another.
fn ensure_consistent(class: NodeClass, distinct: bool, filled: &Filled) -> Result<()> {
    let value = |wanted: &str| filled.iter().find(|(name, _)| *name == wanted).and_then(|(_, value)| *value);
    let has = |name| value(name).is_some();
    let needs = |field, other| {
        ensure!(!has(field) || has(other), Bad_state, "the field {field} of {class:?} needs the field {other}");
        Ok(())
    };
    match class {
        NodeClass::DIFile => needs("checksum", "checksumkind").and(needs("checksumkind", "checksum"))?,
        NodeClass::DICompileUnit => {
            let has_one = has("language") != has("sourceLanguageName");
            ensure!(has_one, Bad_state, "a DICompileUnit needs one of the fields language and sourceLanguageName");
            needs("sourceLanguageVersion", "sourceLanguageName")?
        }
        NodeClass::DIDerivedType => {
            let mut details = filled.iter().filter(|(name, _)| name.starts_with("ptrAuth"));
            details.try_for_each(|(name, _)| needs(name, "ptrAuthKey"))?
        }
        NodeClass::DISubprogram if !distinct => {
            let flags = value("spFlags").and_then(|flags| NodeElement::Null.number(flags)).unwrap_or_default();
            let is_definition = debug_keyword(b"DISPFlagDefinition").is_some_and(|bit| flags & bit != 0);
            ensure!(!is_definition, Bad_state, "the field spFlags makes this a definition, which must be distinct")
        }
        _ => {}
    }
    Ok(())
}

#[binding]
pub fn make(
    context: Context,
    class: NodeClass,
    distinct: bool,
    into: Option<TemporaryNode>,
    elements: List<(Option<Bytes>, NodeElement)>,
) -> Result<Metadata> {
    feature_of(class).map_or(Ok(()), Feature::require)?;
    let filled = fill_all(context, class, &elements.0)?;
    ensure_consistent(class, distinct, &filled)?;
    for field in fields_of(class) {
        let given = filled.iter().find(|(name, _)| *name == field.name);
        field.await_kind(given.and_then(|(_, operand)| *operand))?;
    }
    let node = construct(context, class, distinct, &filled);
    into.map_or(Ok(node), |reference| temporaries::replace(reference, node))
}

#[binding]
pub fn reserve(context: Context, name: Bytes) -> Metadata {
    temporary_mdnode(context, [Nullable(SharedMetadata::cast(context.string_metadata(&name)))].into_iter().collect())
}

#[binding]
pub fn open_references(context: Context) -> List<Bytes> {
    List(temporaries::still_open(context).into_iter().map(|node| temporaries::name(*node)).collect())
}

fn class_of(node: DistinctNode) -> NodeClass {
    node.class().expect("a distinct node has a class")
}

#[binding(deep)]
pub fn update(node: DistinctNode, position: usize, element: NodeElement) -> Result<()> {
    let class = class_of(node);
    let (field, offset) = field_at(class, position)?;
    let name = field.name;
    field.lacked().map_or(Ok(()), Feature::require)?;
    // A file keeps second copies of its strings, which would go stale.
    let is_changeable = field.is_operand() && class != NodeClass::DIFile;
    ensure!(is_changeable, Unsupported, "the field {name} of {class:?} is fixed once the node is made");
    let first = places_of(class)[position - offset].operand();
    let (index, size) = (first.expect("the probe has every operand") + offset, node.operands().len());
    ensure!(index < size || field.arity != Arity::Many, Out_of_range, "index {position} is past the end of {node}");
    ensure!(index < size, Bad_state, "the field {name} of {class:?} has no room: give it when making the node");
    let operand = field.fill(temporaries::context_of(*node), class, &element)?;
    if let Some(outer) = operand.filter(|_| matches!(name, "scope" | "inlinedAt")) {
        temporaries::ensure_no_ring(*node, outer)?;
    }
    field.await_kind(operand)?;
    Ok(ffi!(ext::node_set_operand(node, index as u32, operand)))
}

#[binding]
pub fn update_field(node: DistinctNode, field: Bytes, element: NodeElement) -> Result<()> {
    update(node, position_of(class_of(node), &field)?, element)
}
