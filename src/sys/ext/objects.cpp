// In place of the parts of llvm-c/Object.h that return unterminated strings, or are undefined for some formats.

#include "ext.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Object/SymbolSize.h"

using namespace llvm::object;

// Malformed input is a fatal error, as in the rest of that header.
template <typename T> static T orFatal(Expected<T> result) {
  if (!result) report_fatal_error(result.takeError());
  return *result;
}

static const char *sized(StringRef text, size_t *length) { return *length = text.size(), text.data(); }

extern "C" bool llvmrs_ext_binary_has_type(Binary *file) {
  return file->isELF() || file->isMachO() || file->isCOFF() || file->isWasm() || EITHER(22, file->isDXContainer(), false) ||
         file->isArchive() || file->isMachOUniversalBinary() || file->isCOFFImportFile() || file->isWinRes() ||
         file->isOffloadFile();
}

extern "C" bool llvmrs_ext_binary_is_object(Binary *file) { return file->isObject(); }

extern "C" const char *llvmrs_ext_section_name(section_iterator *at, size_t *length) {
  return sized(orFatal((*at)->getName()), length);
}

extern "C" const char *llvmrs_ext_section_contents(section_iterator *at, size_t *length) {
  return sized((*at)->isVirtual() ? "" : orFatal((*at)->getContents()), length);
}

extern "C" const char *llvmrs_ext_symbol_name(symbol_iterator *at, size_t *length) {
  return sized(orFatal((*at)->getName()), length);
}

// Negative for a symbol in no section.
extern "C" int64_t llvmrs_ext_symbol_section(ObjectFile *file, symbol_iterator *at) {
  section_iterator section = orFatal((*at)->getSection());
  return section == file->section_end() ? -1 : section->getIndex();
}

extern "C" void llvmrs_ext_symbol_sizes(ObjectFile *file, uint64_t *sizes, size_t count) {
  for (auto [index, symbol] : enumerate(computeSymbolSizes(*file)))
    if (index < count) sizes[index] = symbol.second;
}

extern "C" char *llvmrs_ext_relocation_type_name(relocation_iterator *at) {
  SmallString<32> name;
  (*at)->getTypeName(name);
  return strdup(name.c_str());
}
