//! Finds the types of a module by name. An instrumenter asks between its edits, so no edit of code outdates the index.

use crate::{
    ir::{
        node_kinds::DiNode,
        nodes::{NodeClass, debug_keyword},
    },
    lifetime::{
        kept::{Kept, with_kept},
        record::Stamp,
    },
    stubs::{
        debuginfo::readers::di_node_get_tag,
        mdbuilder::{classes::fields_of, places::places_of},
        prelude::*,
    },
};
use rustc_hash::{FxHashMap, FxHashSet};

/// The name of a composite type or a typedef, up to any template arguments.
fn type_name(node: Metadata, typedef: Option<i64>) -> Option<Vec<u8>> {
    let (class, tag) = (node.class()?, di_node_get_tag(DiNode::cast(node)?));
    (class == NodeClass::DICompositeType || Some(tag.into()) == typedef).then_some(())?;
    let position = fields_of(class).iter().position(|field| field.name == "name")?;
    let name = node.operands().nth(places_of(class)[position].operand()?)??.text()?;
    name.split(|&byte| byte == b'<').next().map(Vec::from)
}

/// The subprograms of the module's functions, and its variables. They lead to the compile units.
fn roots(module: Module) -> Vec<Metadata> {
    let subprogram = |function: Function| -> Option<Metadata> { query!(ext::global_debug_node(function)) };
    module.functions().filter_map(subprogram).collect()
}

struct TypesByName {
    roots: Vec<Metadata>,
    /// When the roots were last compared with the module's.
    compared: Stamp,
    types: FxHashMap<Vec<u8>, Vec<Metadata>>,
}

impl Kept for TypesByName {
    fn holds(stamp: Stamp, _: Module) -> bool {
        stamp.holds_for_shared()
    }
}

impl TypesByName {
    fn new(roots: Vec<Metadata>, compared: Stamp) -> Self {
        let (mut types, typedef) = (FxHashMap::<_, Vec<_>>::default(), debug_keyword(b"DW_TAG_typedef"));
        let (mut waiting, mut seen) = (roots.clone(), FxHashSet::default());
        while let Some(node) = waiting.pop() {
            if node.class().is_some() && seen.insert(node) {
                type_name(node, typedef).into_iter().for_each(|name| types.entry(name).or_default().push(node));
                waiting.extend(node.operands().flatten());
            }
        }
        Self { roots, compared, types }
    }
}

#[binding]
pub fn types_named(module: Module, name: Bytes) -> List<Metadata> {
    let now = Stamp::now(module.context().number());
    let find = |index: &mut TypesByName| {
        if !std::mem::replace(&mut index.compared, now).holds_outside_functions(module) {
            let roots = roots(module);
            if roots != index.roots {
                *index = TypesByName::new(roots, now);
            }
        }
        index.types.get(&name.0).cloned().unwrap_or_default()
    };
    List(with_kept(module, || TypesByName::new(roots(module), now), find))
}
