// LLVM's names for the constants and flags in debug metadata.
#include "ext.h"
#include "llvm/BinaryFormat/Dwarf.h"

namespace {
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
// The number of a keyword of debug metadata, or -1.
int64_t llvmrs_ext_debug_keyword(const char *Text, size_t Length) {
  using namespace dwarf;
  StringRef Word(Text, Length);
  if (Word == "DIFlagZero" || Word == "DISPFlagZero")
    return 0;
  // These answer ~0 to a word they lack, and the next ones 0.
  for (unsigned Found : {getTag(Word), getMacinfo(Word), SINCE(21, getEnumKind(Word),) SINCE(23, getLanguageDialect(Word))})
    if (Found != ~0U)
      return Found;
  for (unsigned Found : {getOperationEncoding(Word), getLanguage(Word), SINCE(22, getSourceLanguageName(Word),)
                         getCallingConvention(Word), getAttributeEncoding(Word), unsigned(DINode::getFlag(Word)),
                         unsigned(DISubprogram::getFlag(Word))})
    if (Found)
      return Found;
  return -1;
}

// Null if no keyword with this prefix has the number.
const char *llvmrs_ext_debug_keyword_name(const char *prefix, size_t length, unsigned number) {
  using namespace dwarf;
  static constexpr std::pair<StringRef, StringRef (*)(unsigned)> tables[] = {
      {"DW_TAG_", TagString}, {"DW_ATE_", AttributeEncodingString}, {"DW_OP_", OperationEncodingString},
      {"DW_CC_", ConventionString}, {"DW_LANG_", LanguageString}, {"DW_MACINFO_", MacinfoString},
      SINCE(21, {"DW_APPLE_ENUM_KIND_", EnumKindString},)
      SINCE(23, {"DW_LLVM_LANG_DIALECT_", LanguageDialectString},)
      SINCE(22, {"DW_LNAME_", [](unsigned name) { return SourceLanguageNameString(SourceLanguageName(name)); }})};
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
