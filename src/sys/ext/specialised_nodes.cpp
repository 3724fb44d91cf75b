// The constructor of each specialised metadata class, and the getter of each number in it. The C API has neither.
#include "ext.h"
#include "llvm/BinaryFormat/Dwarf.h"

namespace {
using Number = std::optional<uint64_t>;
// Says whether the field has a value that 64 bits hold, and if so stores it.
using Reader = bool (*)(MDNode *, uint64_t *);

// Already checked: a number is an integer constant, and a text a string. An absent field is null, or has no entry.
struct Field {
  const char *name;
  size_t nameLength;
  Metadata *value;
  Reader reader;
};

struct Fields {
  MutableArrayRef<Field> all;

  SmallVector<Metadata *> every(StringRef name, Reader reader = nullptr) {
    SmallVector<Metadata *> values;
    for (Field &field : all)
      if (name == StringRef(field.name, field.nameLength)) {
        values.push_back(field.value);
        if (reader) field.reader = reader;
      }
    return values;
  }
  Metadata *one(StringRef name, Reader reader = nullptr) {
    auto values = every(name, reader);
    return values.empty() ? nullptr : values.front();
  }
};

APInt wideOf(Metadata *given) { return given ? mdconst::extract<ConstantInt>(given)->getValue() : APInt(); }
uint64_t numberOf(Metadata *given) { return wideOf(given).getZExtValue(); }
uint64_t numberOr(uint64_t usual, Metadata *given) { return given ? numberOf(given) : usual; }
Number narrowed(const APInt &wide, bool isUnsigned) { return isUnsigned ? wide.tryZExtValue() : Number(wide.trySExtValue()); }
bool store(Number number, uint64_t *out) { return *out = number.value_or(0), number.has_value(); }

// Unlike `?:`, it evaluates `value` in any case, so that each field in it gets its reader.
template <typename Value> std::optional<Value> only(bool applies, Value value) {
  return applies ? std::optional(value) : std::nullopt;
}
std::optional<unsigned> optionalOf(Metadata *given) { return only<unsigned>(given, numberOf(given)); }

template <typename Class, typename... Arguments> Class *make(bool distinct, LLVMContext &context, Arguments... all) {
  if constexpr (!std::is_same_v<Class, DICompileUnit>)
    if (!distinct) return Class::get(context, all...);
  return Class::getDistinct(context, all...);
}
} // namespace

// M is an operand, S a string and N a number. A number comes with the expression that reads it back from the node `n`.
#define M(name) fields.one(name)
#define S(name) cast_or_null<MDString>(M(name))
#define READ(name, ...)                                                                                                \
  fields.one(name, [](MDNode *node, uint64_t *out) {                                                                   \
    auto *n = cast<Class>(node);                                                                                       \
    return store(__VA_ARGS__, out);                                                                                    \
  })
#define N(...) numberOf(READ(__VA_ARGS__))

#define TAG_OR(usual) numberOr(usual, READ("tag", n->getTag()))
#define TAG TAG_OR(0)
#define LINE N("line", n->getLine())
#define COLUMN N("column", n->getColumn())
#define ALIGN N("align", n->getAlignInBits())
#define ENCODING N("encoding", n->getEncoding())
#define FLAGS DINode::DIFlags(N("flags", n->getFlags()))
#define INHABITANTS N("num_extra_inhabitants", n->getNumExtraInhabitants())
#define DEFAULTED N("defaulted", n->isDefault())
#define BITS(name, getter) EITHER(21, M(name), N(name, only(n->getter(), n->getter())))
#define SIZE BITS("size", getSizeInBits)
#define OFFSET BITS("offset", getOffsetInBits)
#define SIGNING(name, getter) N(name, n->getPtrAuthData() ? Number(n->getPtrAuthData()->getter()) : std::nullopt)
#define LANGUAGE(name, isVersioned, getter)                                                                            \
  N(name, n->getSourceLanguage().hasVersionedName() == isVersioned ? Number(n->getSourceLanguage().getter()) : std::nullopt)
#define DIALECT SINCE(23, , uint16_t(N("dialect", n->getDialect())))

#define CLASS(Name, ...)                                                                                               \
  if (typedef Name Class; StringRef(className, classLength) == #Name) return make<Class>(distinct, context, __VA_ARGS__)

// It also gives each entry of `given` that is a number its reader.
extern "C" Metadata *llvmrs_ext_specialised_node(LLVMContext &context, const char *className, size_t classLength,
                                                 bool distinct, Field *given, size_t count) {
  using namespace dwarf;
  Fields fields{{given, count}};
  CLASS(DILocation, LINE, COLUMN, M("scope"), M("inlinedAt"), N("isImplicitCode", n->isImplicitCode())
        SINCE(21, , N("atomGroup", n->getAtomGroup()), N("atomRank", n->getAtomRank())));
  CLASS(DIExpression, to_vector(map_range(fields.every("operations"), numberOf)));
  CLASS(DIGlobalVariableExpression, M("var"), M("expr"));
  CLASS(GenericDINode, TAG, S("header"), fields.every("operands"));
  CLASS(DISubrange, M("count"), M("lowerBound"), M("upperBound"), M("stride"));
  CLASS(DIGenericSubrange, M("count"), M("lowerBound"), M("upperBound"), M("stride"));
  CLASS(DIEnumerator, wideOf(READ("value", narrowed(n->getValue(), n->isUnsigned()))), N("isUnsigned", n->isUnsigned()),
        S("name"));
  CLASS(DIBasicType, TAG_OR(DW_TAG_base_type), S("name"), SINCE(23, M("file"), LINE, M("scope"),) SIZE, ALIGN, ENCODING,
        SINCE(20, INHABITANTS,) SINCE(22, N("dataSize", n->getDataSizeInBits()),) FLAGS);
#if LLVM_VERSION_MAJOR >= 21
  CLASS(DIFixedPointType, TAG_OR(DW_TAG_base_type), S("name"), SINCE(23, M("file"), LINE, M("scope"),) SIZE, ALIGN,
        ENCODING, FLAGS, N("kind", n->getKind()), N("factor", n->getFactorRaw()),
        wideOf(READ("numerator", narrowed(n->getNumeratorRaw(), !n->isSigned()))),
        wideOf(READ("denominator", narrowed(n->getDenominatorRaw(), !n->isSigned()))));
  CLASS(DISubrangeType, S("name"), M("file"), LINE, M("scope"), SIZE, ALIGN, FLAGS, M("baseType"), M("lowerBound"),
        M("upperBound"), M("stride"), M("bias"));
#endif
  CLASS(DIStringType, DW_TAG_string_type, S("name"), M("stringLength"), M("stringLengthExpression"),
        M("stringLocationExpression"), SIZE, ALIGN, ENCODING);
  CLASS(DIDerivedType, TAG, S("name"), M("file"), LINE, M("scope"), M("baseType"), SIZE, ALIGN, OFFSET,
        optionalOf(READ("dwarfAddressSpace", n->getDWARFAddressSpace())),
        only(M("ptrAuthKey"), DIDerivedType::PtrAuthData(
               SIGNING("ptrAuthKey", key), SIGNING("ptrAuthIsAddressDiscriminated", isAddressDiscriminated),
               SIGNING("ptrAuthExtraDiscriminator", extraDiscriminator), SIGNING("ptrAuthIsaPointer", isaPointer),
               SIGNING("ptrAuthAuthenticatesNullValues", authenticatesNullValues))),
        FLAGS, M("extraData"), M("annotations"));
  CLASS(DICompositeType, TAG, S("name"), M("file"), LINE, M("scope"), M("baseType"), SIZE, ALIGN, OFFSET, FLAGS,
        M("elements"), N("runtimeLang", n->getRuntimeLang()), SINCE(21, optionalOf(READ("enumKind", n->getEnumKind())),)
        M("vtableHolder"), M("templateParams"), S("identifier"), M("discriminator"), M("dataLocation"), M("associated"),
        M("allocated"), M("rank"), M("annotations") SINCE(20, , M("specification"), INHABITANTS)
        SINCE(21, , M("bitStride")));
  CLASS(DISubroutineType, FLAGS, N("cc", n->getCC()), M("types"));
  CLASS(DIFile, S("filename"), S("directory"),
        only(M("checksum"), DIFile::ChecksumInfo(DIFile::ChecksumKind(
               N("checksumkind", n->getRawChecksum() ? Number(n->getRawChecksum()->Kind) : std::nullopt)), S("checksum"))),
        S("source"));
  CLASS(DISubprogram, M("scope"), S("name"), S("linkageName"), M("file"), LINE, M("type"),
        N("scopeLine", n->getScopeLine()), M("containingType"), N("virtualIndex", n->getVirtualIndex()),
        N("thisAdjustment", n->getThisAdjustment()), FLAGS, DISubprogram::DISPFlags(N("spFlags", n->getSPFlags())),
        M("unit"), M("templateParams"), M("declaration"), M("retainedNodes"), M("thrownTypes"), M("annotations"),
        S("targetFuncName") SINCE(21, , N("keyInstructions", n->getKeyInstructionsEnabled())));
  CLASS(DILexicalBlock, M("scope"), M("file"), LINE, COLUMN);
  CLASS(DILexicalBlockFile, M("scope"), M("file"), N("discriminator", n->getDiscriminator()));
  CLASS(DINamespace, M("scope"), S("name"), N("exportSymbols", n->getExportSymbols()));
  CLASS(DICommonBlock, M("scope"), M("declaration"), S("name"), M("file"), N("line", n->getLineNo()));
  CLASS(DIModule, M("file"), M("scope"), S("name"), S("configMacros"), S("includePath"), S("apinotes"),
        N("line", n->getLineNo()), N("isDecl", n->getIsDecl()));
  CLASS(DITemplateTypeParameter, S("name"), M("type"), DEFAULTED);
  CLASS(DITemplateValueParameter, TAG_OR(DW_TAG_template_value_parameter), S("name"), M("type"), DEFAULTED, M("value"));
  CLASS(DIGlobalVariable, M("scope"), S("name"), S("linkageName"), M("file"), LINE, M("type"),
        N("isLocal", n->isLocalToUnit()), numberOr(true, READ("isDefinition", n->isDefinition())), M("declaration"),
        M("templateParams"), ALIGN, M("annotations"));
  CLASS(DILocalVariable, M("scope"), S("name"), M("file"), LINE, M("type"), N("arg", n->getArg()), FLAGS, ALIGN,
        M("annotations"));
  CLASS(DILabel, M("scope"), S("name"), M("file"), LINE
        SINCE(21, , COLUMN, N("isArtificial", n->isArtificial()), optionalOf(READ("coroSuspendIdx", n->getCoroSuspendIdx()))));
  CLASS(DIObjCProperty, S("name"), M("file"), LINE, S("getter"), S("setter"), N("attributes", n->getAttributes()), M("type"));
  CLASS(DIImportedEntity, TAG, M("scope"), M("entity"), M("file"), LINE, S("name"), M("elements"));
  CLASS(DIMacro, N("type", n->getMacinfoType()), LINE, S("name"), S("value"));
  CLASS(DIMacroFile, DW_MACINFO_start_file, LINE, M("file"), M("nodes"));
  CLASS(DICompileUnit,
        EITHER(22,
               only(M("language"), DISourceLanguageName(LANGUAGE("language", false, getName) DIALECT))
                   .value_or(DISourceLanguageName(LANGUAGE("sourceLanguageName", true, getName),
                                                  uint32_t(LANGUAGE("sourceLanguageVersion", true, getVersion)) DIALECT)),
               N("language", n->getSourceLanguage())),
        M("file"), S("producer"), N("isOptimized", n->isOptimized()), S("flags"),
        N("runtimeVersion", n->getRuntimeVersion()), S("splitDebugFilename"), N("emissionKind", n->getEmissionKind()),
        M("enums"), M("retainedTypes"), M("globals"), M("imports"), M("macros"), N("dwoId", n->getDWOId()),
        numberOr(true, READ("splitDebugInlining", n->getSplitDebugInlining())),
        N("debugInfoForProfiling", n->getDebugInfoForProfiling()), N("nameTableKind", unsigned(n->getNameTableKind())),
        N("rangesBaseAddress", n->getRangesBaseAddress()), S("sysroot"), S("sdk"));
  if (StringRef(className, classLength) == "DIAssignID") return DIAssignID::getDistinct(context);
  return make<MDTuple>(distinct, context, fields.every("elements"));
}
