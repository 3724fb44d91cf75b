// Reading what a specialised node keeps outside its operands, and LLVM's names for those numbers.
#include "ext.h"
#include "llvm/BinaryFormat/Dwarf.h"

namespace {
using Number = std::optional<uint64_t>;

Number narrowed(const APInt &number, bool isUnsigned) {
  return isUnsigned ? number.tryZExtValue() : Number(number.trySExtValue());
}

template <typename Class, typename Flags> char *flagNames(uint32_t flags) {
  SmallVector<Flags> parts;
  uint32_t unknown = Class::splitFlags(Flags(flags), parts);
  return printed([&](raw_ostream &out) {
    for (Flags part : parts) out << Class::getFlagString(part) << ' ';
    if (unknown) out << unknown;
  });
}
} // namespace

extern "C" {
// Stores the fields that are not operands, in the order of `fields_of`. Bit i of the result says that field i has a
// value, and that 64 bits hold it.
uint32_t llvmrs_ext_node_numbers(MDNode *node, uint64_t *numbers) {
  auto store = [&](auto... all) {
    uint32_t present = 0, index = 0;
    for (Number number : {Number(all)...}) {
      present |= number.has_value() << index;
      numbers[index++] = number.value_or(0);
    }
    return present;
  };
  auto only = [](bool applies, uint64_t number) { return applies ? Number(number) : std::nullopt; };

#define CLASS(Name, ...)                                                                                              \
  case Metadata::Name##Kind: {                                                                                        \
    auto *N = cast<Name>(node);                                                                                       \
    return store(__VA_ARGS__);                                                                                        \
  }
  switch (node->getMetadataID()) {
    CLASS(DIBasicType, N->getTag(), N->getAlignInBits(), N->getDataSizeInBits(), N->getEncoding(),
          N->getNumExtraInhabitants(), N->getFlags())
    CLASS(DICommonBlock, N->getLineNo())
    CLASS(DICompositeType, N->getTag(), N->getLine(), N->getAlignInBits(), N->getNumExtraInhabitants(), N->getFlags(),
          N->getRuntimeLang(), N->getEnumKind())
    CLASS(DIEnumerator, narrowed(N->getValue(), N->isUnsigned()), N->isUnsigned())
    CLASS(DIFile, only(N->getRawChecksum().has_value(), N->getRawChecksum() ? N->getRawChecksum()->Kind : 0))
    CLASS(DIFixedPointType, N->getTag(), N->getAlignInBits(), N->getEncoding(), N->getFlags(), N->getKind(),
          N->getFactorRaw(), narrowed(N->getNumeratorRaw(), !N->isSigned()),
          narrowed(N->getDenominatorRaw(), !N->isSigned()))
    CLASS(DIGlobalVariable, N->getLine(), N->isLocalToUnit(), N->isDefinition(), N->getAlignInBits())
    CLASS(DIImportedEntity, N->getTag(), N->getLine())
    CLASS(DILabel, N->getLine(), N->getColumn(), N->isArtificial(), N->getCoroSuspendIdx())
    CLASS(DILexicalBlock, N->getLine(), N->getColumn())
    CLASS(DILexicalBlockFile, N->getDiscriminator())
    CLASS(DILocalVariable, N->getArg(), N->getLine(), N->getFlags(), N->getAlignInBits())
    CLASS(DILocation, N->getLine(), N->getColumn(), N->isImplicitCode(), N->getAtomGroup(), N->getAtomRank())
    CLASS(DIMacro, N->getMacinfoType(), N->getLine())
    CLASS(DIMacroFile, N->getLine())
    CLASS(DIModule, N->getLineNo(), N->getIsDecl())
    CLASS(DINamespace, N->getExportSymbols())
    CLASS(DIObjCProperty, N->getLine(), N->getAttributes())
    CLASS(DIStringType, N->getAlignInBits(), N->getEncoding())
    CLASS(DISubprogram, N->getLine(), N->getScopeLine(), N->getVirtualIndex(), N->getThisAdjustment(), N->getFlags(),
          N->getSPFlags(), N->getKeyInstructionsEnabled())
    CLASS(DISubrangeType, N->getLine(), N->getAlignInBits(), N->getFlags())
    CLASS(DISubroutineType, N->getFlags(), N->getCC())
    CLASS(DITemplateTypeParameter, N->isDefault())
    CLASS(DITemplateValueParameter, N->getTag(), N->isDefault())
    CLASS(GenericDINode, N->getTag())
  case Metadata::DICompileUnitKind: {
    auto *N = cast<DICompileUnit>(node);
    DISourceLanguageName language = N->getSourceLanguage();
    bool hasVersion = language.hasVersionedName();
    return store(only(!hasVersion, language.getName()), N->isOptimized(), N->getRuntimeVersion(), N->getEmissionKind(),
                 N->getDWOId(), N->getSplitDebugInlining(), N->getDebugInfoForProfiling(),
                 unsigned(N->getNameTableKind()), N->getRangesBaseAddress(), only(hasVersion, language.getName()),
                 hasVersion ? Number(language.getVersion()) : std::nullopt);
  }
  case Metadata::DIDerivedTypeKind: {
    auto *N = cast<DIDerivedType>(node);
    bool isSigned = N->getPtrAuthData().has_value();
    auto signing = N->getPtrAuthData().value_or(DIDerivedType::PtrAuthData(0));
    return store(N->getTag(), N->getLine(), N->getAlignInBits(), N->getFlags(), N->getDWARFAddressSpace(),
                 only(isSigned, signing.key()), only(isSigned, signing.isAddressDiscriminated()),
                 only(isSigned, signing.extraDiscriminator()), only(isSigned, signing.isaPointer()),
                 only(isSigned, signing.authenticatesNullValues()));
  }
  default:
    return 0;
  }
}

const LLVMMetadataRef *llvmrs_ext_node_operands(MDNode *node, size_t *count) {
  static_assert(sizeof(MDOperand) == sizeof(LLVMMetadataRef));
  *count = node->getNumOperands();
  return reinterpret_cast<const LLVMMetadataRef *>(node->op_begin());
}

// An enumerator's value, or the numerator or denominator of a fixed-point type.
Value *llvmrs_ext_node_wide_number(MDNode *node, bool isDenominator) {
  if (auto *fixed = dyn_cast<DIFixedPointType>(node))
    return ConstantInt::get(node->getContext(), isDenominator ? fixed->getDenominatorRaw() : fixed->getNumeratorRaw());
  return ConstantInt::get(node->getContext(), cast<DIEnumerator>(node)->getValue());
}

const uint64_t *llvmrs_ext_expression_words(DIExpression *expression, size_t *count) {
  *count = expression->getNumElements();
  return expression->getElements().data();
}

unsigned llvmrs_ext_operation_arity(uint64_t operation) { return DIExpression::ExprOperand(&operation).getNumArgs(); }

// Null past the last.
Value *llvmrs_ext_listed_argument(DIArgList *list, size_t index) {
  return index < list->getArgs().size() ? list->getArgs()[index]->getValue() : nullptr;
}

// Null if no keyword with this prefix has the number.
const char *llvmrs_ext_debug_keyword_name(const char *prefix, size_t length, unsigned number) {
  using namespace dwarf;
  static constexpr std::pair<StringRef, StringRef (*)(unsigned)> tables[] = {
      {"DW_TAG_", TagString}, {"DW_ATE_", AttributeEncodingString}, {"DW_OP_", OperationEncodingString},
      {"DW_CC_", ConventionString}, {"DW_LANG_", LanguageString}, {"DW_MACINFO_", MacinfoString},
      {"DW_APPLE_ENUM_KIND_", EnumKindString},
      {"DW_LNAME_", [](unsigned name) { return SourceLanguageNameString(SourceLanguageName(name)); }}};
  for (auto [start, nameOf] : tables)
    if (start == StringRef(prefix, length)) return nameOf(number).data();
  return nullptr;
}

// With spaces between them.
char *llvmrs_ext_debug_flag_names(uint32_t flags, bool ofSubprogram) {
  return ofSubprogram ? flagNames<DISubprogram, DISubprogram::DISPFlags>(flags)
                      : flagNames<DINode, DINode::DIFlags>(flags);
}
}
