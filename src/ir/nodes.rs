//! Metadata nodes: their classes, their operands, and making one of any class.

use crate::{ir::*, ocaml::*, sys::*};
use llvm_sys::debuginfo::{LLVMGetMetadataKind, LLVMMetadataKind};
use std::{collections::HashSet, ffi::c_char, iter::successors};

variant! {
    #[ocaml_name("Llvm_mdbuilder.Class.t")]
    #[llvm(LLVMMetadataKind)]
    pub enum NodeClass {
        Plain = LLVMMDTupleMetadataKind,
        DIAssignID = LLVMDIAssignIDMetadataKind,
        DIBasicType = LLVMDIBasicTypeMetadataKind,
        DICommonBlock = LLVMDICommonBlockMetadataKind,
        DICompileUnit = LLVMDICompileUnitMetadataKind,
        DICompositeType = LLVMDICompositeTypeMetadataKind,
        DIDerivedType = LLVMDIDerivedTypeMetadataKind,
        DIEnumerator = LLVMDIEnumeratorMetadataKind,
        DIExpression = LLVMDIExpressionMetadataKind,
        DIFile = LLVMDIFileMetadataKind,
        DIFixedPointType = LLVMDIFixedPointTypeMetadataKind,
        DIGenericSubrange = LLVMDIGenericSubrangeMetadataKind,
        DIGlobalVariable = LLVMDIGlobalVariableMetadataKind,
        DIGlobalVariableExpression = LLVMDIGlobalVariableExpressionMetadataKind,
        DIImportedEntity = LLVMDIImportedEntityMetadataKind,
        DILabel = LLVMDILabelMetadataKind,
        DILexicalBlock = LLVMDILexicalBlockMetadataKind,
        DILexicalBlockFile = LLVMDILexicalBlockFileMetadataKind,
        DILocalVariable = LLVMDILocalVariableMetadataKind,
        DILocation = LLVMDILocationMetadataKind,
        DIMacro = LLVMDIMacroMetadataKind,
        DIMacroFile = LLVMDIMacroFileMetadataKind,
        DIModule = LLVMDIModuleMetadataKind,
        DINamespace = LLVMDINamespaceMetadataKind,
        DIObjCProperty = LLVMDIObjCPropertyMetadataKind,
        DIStringType = LLVMDIStringTypeMetadataKind,
        DISubprogram = LLVMDISubprogramMetadataKind,
        DISubrange = LLVMDISubrangeMetadataKind,
        DISubrangeType = LLVMDISubrangeTypeMetadataKind,
        DISubroutineType = LLVMDISubroutineTypeMetadataKind,
        DITemplateTypeParameter = LLVMDITemplateTypeParameterMetadataKind,
        DITemplateValueParameter = LLVMDITemplateValueParameterMetadataKind,
        GenericDINode = LLVMGenericDINodeMetadataKind,
    }
}

impl Metadata {
    /// `None` for what is no node: a string, a value or an argument list.
    pub fn class(self) -> Option<NodeClass> {
        let class: Result<NodeClass> = query!(LLVMGetMetadataKind(self));
        class.ok()
    }

    pub fn is(self, classes: &[NodeClass]) -> bool {
        self.class().is_some_and(|class| classes.contains(&class))
    }

    pub fn is_distinct(self) -> bool {
        self.class().is_some() && query!(ext::node_is_distinct(self))
    }

    pub fn is_temporary(self) -> bool {
        self.class().is_some() && query!(ext::node_is_temporary(self))
    }

    /// Whether it is temporary, or is uniqued and reaches a temporary node or a cycle.
    pub fn is_unresolved(self) -> bool {
        let is_resolved = || -> bool { query!(ext::node_is_resolved(self)) };
        self.class().is_some() && !is_resolved()
    }

    pub fn operands(self) -> impl ExactSizeIterator<Item = Option<Metadata>> {
        let mut count = 0;
        let first: *const LLVMMetadataRef =
            if self.class().is_some() { query!(ext::node_operands(self, &raw mut count)) } else { std::ptr::null() };
        // SAFETY: the node holds that many operands, each null or alive.
        (0..count).map(move |index| unsafe { Metadata::from_raw(*first.add(index)) })
    }

    /// The values in a `DIArgList`.
    pub fn listed_arguments(self) -> Vec<Value> {
        ffi::gathered(|values, room| query!(ext::listed_arguments(self, values, room)))
    }

    pub fn value(self) -> Option<Value> {
        query!(ext::wrapped_value(self))
    }

    pub fn text(self) -> Option<Bytes> {
        // SAFETY: live metadata.
        let is_string =
            matches!(unsafe { LLVMGetMetadataKind(self.raw()) }, LLVMMetadataKind::LLVMMDStringMetadataKind);
        is_string.then(|| Bytes::sized(|length| query!(ext::metadata_text(self, length))))
    }

    /// This node, then the scopes around a lexical block or the calls that a location was inlined at. LLVM
    /// follows these links blindly; this stops where they turn back.
    pub fn outwards(self) -> impl Iterator<Item = Metadata> {
        let mut seen = HashSet::new();
        successors(Some(self), move |node| node.outer().filter(|_| seen.insert(*node)))
    }

    pub fn outer(self) -> Option<Metadata> {
        use NodeClass::*;
        self.is(&[DILexicalBlock, DILexicalBlockFile, DILocation]).then(|| self.operands().nth(1)?)?
    }

    /// The subprogram that a local scope is, or is in.
    pub fn subprogram(self) -> Option<Metadata> {
        query!(ext::subprogram_around(self))
    }
}

impl Context {
    pub fn integer_metadata(self, bits: u32, value: i64) -> Metadata {
        let ty: Type = query!(LLVMIntTypeInContext(self, bits));
        let constant: Value = query!(LLVMConstInt(ty, value as u64 & (u64::MAX >> (64 - bits)), false));
        query!(LLVMValueAsMetadata(constant))
    }

    pub fn string_metadata(self, text: &[u8]) -> Metadata {
        query!(LLVMMDStringInContext2(self, text.as_ptr().cast::<c_char>(), text.len()))
    }
}

/// The number of a DWARF constant or a flag, as IR spells it.
pub fn debug_keyword(word: &[u8]) -> Option<i64> {
    let number: i64 = query!(ext::debug_keyword(word.as_ptr().cast::<c_char>(), word.len()));
    (number >= 0).then_some(number)
}

/// Reads one field that the nodes of one class keep as a number, and not as an operand.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct NumberReader(unsafe extern "C" fn(LLVMMetadataRef, &mut u64) -> bool);

impl NumberReader {
    /// `None` if the field has no value, or one that 64 bits cannot hold.
    ///
    /// # Safety
    /// `node` is of the reader's class.
    #[inline(always)]
    pub unsafe fn read(self, node: Metadata) -> Option<u64> {
        let mut number = 0;
        // SAFETY: it only calls a getter of that class.
        unsafe { self.0(node.raw(), &mut number) }.then_some(number)
    }
}

#[repr(C)]
struct RawField(*const u8, usize, Option<Metadata>, Option<NumberReader>);

/// A node from fields named as in IR. Where the class holds a number, the field must be an integer constant of at
/// most 64 bits, and where it holds a text, a string.
pub fn construct(context: Context, class: NodeClass, distinct: bool, fields: &[(&str, Option<Metadata>)]) -> Metadata {
    construct_with_readers(context, class, distinct, fields).0
}

/// With a reader for each of `fields` that the class keeps as a number.
pub fn construct_with_readers(
    context: Context,
    class: NodeClass,
    distinct: bool,
    fields: &[(&str, Option<Metadata>)],
) -> (Metadata, impl Iterator<Item = Option<NumberReader>> + use<>) {
    let class = Bytes(format!("{class:?}").into());
    let mut fields: Vec<_> =
        fields.iter().map(|&(name, value)| RawField(name.as_ptr(), name.len(), value, None)).collect();
    let (first, count) = (fields.as_mut_ptr().cast::<std::ffi::c_void>(), fields.len());
    let node = query!(ext::specialised_node(context, class, class.len(), distinct, first, count));
    (node, fields.into_iter().map(|field| field.3))
}
