//! The fields of each class, named as LLVM prints them. A new one goes last.

use super::fields::{
    Arity, Field,
    Sort::{self, *},
};
use crate::{
    ir::{node_kinds::*, nodes::NodeClass},
    lifetime::temporaries::Expectation,
    stubs::prelude::{Kind, Metadata},
    sys::versions::*,
};

const fn field(name: &'static str, sort: Sort) -> Field {
    Field { name, sort, arity: Arity::Optional, feature: None }
}

const fn node<K: Kind<Base = Metadata>>(name: &'static str) -> Field {
    field(name, Node(Expectation::of::<K>()))
}

const fn unsigned(name: &'static str, bits: u32) -> Field {
    field(name, Number(0, (1 << bits) - 1))
}

const fn signed(name: &'static str) -> Field {
    field(name, Number(i32::MIN as i64, i32::MAX as i64))
}

const fn text(name: &'static str) -> Field {
    field(name, Text)
}

const fn truth(name: &'static str) -> Field {
    field(name, Truth)
}

const fn list(name: &'static str) -> Field {
    node::<NodeTuple>(name)
}

const fn ty(name: &'static str) -> Field {
    node::<DiType>(name)
}

const fn bound(name: &'static str) -> Field {
    field(name, Bound(i64::MIN))
}

const TAG: Field = field("tag", Keyword("DW_TAG_", 0xffff));
const NAME: Field = text("name");
const SCOPE: Field = node::<DiAnyScope>("scope");
const LOCAL_SCOPE: Field = node::<DiAnyLocalScope>("scope").required();
const FILE: Field = node::<DiFile>("file");
const LINE: Field = unsigned("line", 32);
const COLUMN: Field = unsigned("column", 16);
const BITS: Sort = if COMPUTED_SIZES.is_present() { Bound(0) } else { ConstantSize };
const SIZE: Field = field("size", BITS);
const OFFSET: Field = field("offset", BITS);
const ALIGN: Field = unsigned("align", 32);
const FLAGS: Field = field("flags", Flags("DIFlag"));
const ENCODING: Field = field("encoding", Keyword("DW_ATE_", 0xff));
const INHABITANTS: Field = unsigned("num_extra_inhabitants", 32).needs(EXTRA_INHABITANTS);
const ANNOTATIONS: Field = list("annotations");
const TEMPLATE_PARAMS: Field = list("templateParams");
const LANGUAGE: Sort = Keyword("DW_LANG_", 0xffff);

/// What LLVM needs to have a class at all.
pub fn feature_of(class: NodeClass) -> Option<Feature> {
    match class {
        NodeClass::DIFixedPointType => Some(FIXED_POINT_TYPES),
        NodeClass::DISubrangeType => Some(SUBRANGE_TYPES),
        _ => None,
    }
}

#[rustfmt::skip]
pub fn fields_of(class: NodeClass) -> &'static [Field] {
    use NodeClass::*;
    match class {
        Plain => const { &[field("elements", Anything).many()] },
        DIAssignID => &[],
        DIBasicType => const { &[
            TAG, NAME, SIZE, ALIGN, unsigned("dataSize", 32).needs(DATA_SIZES), ENCODING, INHABITANTS, FLAGS,
            SCOPE.needs(LOCAL_BASIC_TYPES), FILE.needs(LOCAL_BASIC_TYPES), LINE.needs(LOCAL_BASIC_TYPES),
        ] },
        DICommonBlock => const { &[SCOPE, node::<DiGlobalVariable>("declaration"), NAME, FILE, LINE] },
        DICompileUnit => const { &[
            field("language", LANGUAGE), FILE.required(), text("producer"), truth("isOptimized"), text("flags"),
            unsigned("runtimeVersion", 32), text("splitDebugFilename"),
            field("emissionKind", Choice(&["NoDebug", "FullDebug", "LineTablesOnly", "DebugDirectivesOnly"], 0)),
            list("enums"), list("retainedTypes"), list("globals"), list("imports"), list("macros"),
            field("dwoId", Number(i64::MIN, i64::MAX)), truth("splitDebugInlining"), truth("debugInfoForProfiling"),
            field("nameTableKind", Choice(&["Default", "GNU", "None", "Apple"], 0)), truth("rangesBaseAddress"),
            text("sysroot"), text("sdk"),
            field("sourceLanguageName", Keyword("DW_LNAME_", 0xffff)).needs(LANGUAGE_VERSIONS),
            unsigned("sourceLanguageVersion", 32).needs(LANGUAGE_VERSIONS),
            field("dialect", Keyword("DW_LLVM_LANG_DIALECT_", 0xffff)).needs(DIALECTS),
        ] },
        DICompositeType => const { &[
            TAG.required(), NAME, SCOPE, FILE, LINE, ty("baseType"), SIZE, ALIGN, OFFSET, INHABITANTS, FLAGS,
            list("elements"), field("runtimeLang", LANGUAGE), ty("vtableHolder"), TEMPLATE_PARAMS, text("identifier"),
            node::<DiDerivedType>("discriminator"), node::<DiComputed>("dataLocation"), node::<DiComputed>("associated"),
            node::<DiComputed>("allocated"), field("rank", Bound(0)), ANNOTATIONS,
            ty("specification").needs(EXTRA_INHABITANTS),
            field("enumKind", Keyword("DW_APPLE_ENUM_KIND_", 1)).needs(ENUM_KINDS), bound("bitStride").needs(BIT_STRIDES),
        ] },
        DIDerivedType => const { &[
            TAG.required(), NAME, SCOPE, FILE, LINE, ty("baseType"), SIZE, ALIGN, OFFSET, FLAGS,
            field("extraData", Anything), unsigned("dwarfAddressSpace", 32), ANNOTATIONS, unsigned("ptrAuthKey", 3),
            truth("ptrAuthIsAddressDiscriminated"), unsigned("ptrAuthExtraDiscriminator", 16),
            truth("ptrAuthIsaPointer"), truth("ptrAuthAuthenticatesNullValues"),
        ] },
        DIEnumerator => const { &[NAME.required(), field("value", Wide).required(), truth("isUnsigned")] },
        DIExpression => const { &[field("operations", Keyword("DW_OP_ DW_ATE_", i64::MAX)).many()] },
        DIFile => const { &[
            text("filename").required(), text("directory").required(),
            field("checksumkind", Choice(&["CSK_MD5", "CSK_SHA1", "CSK_SHA256"], 1)), text("checksum"),
            field("source", Source),
        ] },
        DIFixedPointType => const { &[
            TAG, NAME, SIZE, ALIGN, ENCODING, FLAGS, field("kind", Choice(&["Binary", "Decimal", "Rational"], 0)),
            signed("factor"), field("numerator", Wide), field("denominator", Wide),
            SCOPE.needs(LOCAL_BASIC_TYPES), FILE.needs(LOCAL_BASIC_TYPES), LINE.needs(LOCAL_BASIC_TYPES),
        ] },
        DIGenericSubrange => const { &[
            field("count", ExpressionBound), field("lowerBound", ExpressionBound), field("upperBound", ExpressionBound),
            field("stride", ExpressionBound),
        ] },
        DIGlobalVariable => const { &[
            NAME, text("linkageName"), SCOPE, FILE, LINE, ty("type"), truth("isLocal"), truth("isDefinition"),
            node::<DiDerivedType>("declaration"), TEMPLATE_PARAMS, ALIGN, ANNOTATIONS,
        ] },
        DIGlobalVariableExpression => const {
            &[node::<DiGlobalVariable>("var").required(), node::<DiExpression>("expr").required()]
        },
        DIImportedEntity => const { &[TAG.required(), NAME, SCOPE, node::<DiNode>("entity"), FILE, LINE, list("elements")] },
        DILabel => const { &[
            LOCAL_SCOPE, NAME, FILE, LINE, COLUMN.needs(LABEL_DETAILS), truth("isArtificial").needs(LABEL_DETAILS),
            unsigned("coroSuspendIdx", 32).needs(LABEL_DETAILS),
        ] },
        DILexicalBlock => const { &[LOCAL_SCOPE, FILE, LINE, COLUMN] },
        DILexicalBlockFile => const { &[LOCAL_SCOPE, FILE, unsigned("discriminator", 32)] },
        DILocalVariable => const {
            &[NAME, unsigned("arg", 16), LOCAL_SCOPE, FILE, LINE, ty("type"), FLAGS, ALIGN, ANNOTATIONS]
        },
        DILocation => const { &[
            LINE, COLUMN, LOCAL_SCOPE, node::<DiLocation>("inlinedAt"), truth("isImplicitCode"),
            unsigned("atomGroup", 61).needs(KEY_INSTRUCTIONS), unsigned("atomRank", 3).needs(KEY_INSTRUCTIONS),
        ] },
        DIMacro => const { &[field("type", Keyword("DW_MACINFO_", 0xff)).required(), LINE, NAME.required(), text("value")] },
        DIMacroFile => const { &[LINE, FILE, list("nodes")] },
        DIModule => const { &[
            SCOPE, NAME.required(), text("configMacros"), text("includePath"), text("apinotes"), FILE, LINE,
            truth("isDecl"),
        ] },
        DINamespace => const { &[NAME, SCOPE, truth("exportSymbols")] },
        DIObjCProperty => const {
            &[NAME, FILE, LINE, text("setter"), text("getter"), unsigned("attributes", 32), ty("type")]
        },
        DIStringType => const { &[
            NAME, node::<DiVariable>("stringLength"), node::<DiExpression>("stringLengthExpression"),
            node::<DiExpression>("stringLocationExpression"), SIZE, ALIGN, ENCODING,
        ] },
        DISubprogram => const { &[
            NAME, text("linkageName"), SCOPE, FILE, LINE, node::<DiSubroutineType>("type"), unsigned("scopeLine", 32),
            ty("containingType"), unsigned("virtualIndex", 32), signed("thisAdjustment"), FLAGS,
            field("spFlags", Flags("DISPFlag")), node::<DiCompileUnit>("unit"), TEMPLATE_PARAMS,
            node::<DiSubprogram>("declaration"), list("retainedNodes"), list("thrownTypes"), ANNOTATIONS,
            text("targetFuncName"), truth("keyInstructions").needs(KEY_INSTRUCTIONS),
        ] },
        DISubrange => const { &[field("count", Bound(-1)), bound("lowerBound"), bound("upperBound"), bound("stride")] },
        DISubrangeType => const { &[
            NAME, SCOPE, FILE, LINE, SIZE, ALIGN, FLAGS, ty("baseType"), bound("lowerBound"), bound("upperBound"),
            bound("stride"), bound("bias"),
        ] },
        DISubroutineType => const { &[FLAGS, field("cc", Keyword("DW_CC_", 0xff)), list("types")] },
        DITemplateTypeParameter => const { &[NAME, ty("type"), truth("defaulted")] },
        DITemplateValueParameter => const { &[TAG, NAME, ty("type"), truth("defaulted"), field("value", Anything)] },
        GenericDINode => const { &[TAG.required(), text("header"), field("operands", Anything).many()] },
    }
}
