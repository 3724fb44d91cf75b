// What ORC's C API lacks.

#include "ext.h"
#include "llvm-c/Orc.h"
#include "llvm/ExecutionEngine/Orc/Core.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/Object/ObjectFile.h"
#include <setjmp.h>

using namespace llvm::orc;

extern "C" {

// The C API numbers the levels as LLVM does, from None to Aggressive.
void llvmrs_ext_orc_set_level(JITTargetMachineBuilder *host, LLVMCodeGenOptLevel level) {
  host->setCodeGenOptLevel(*CodeGenOpt::getLevel(level));
}

// The first dylib searches all of them, itself first.
void llvmrs_ext_orc_set_search_order(JITDylib **dylibs, size_t count) {
  dylibs[0]->setLinkOrder(makeJITDylibSearchOrder(ArrayRef(dylibs + 1, count - 1)));
}

LLVMErrorRef llvmrs_ext_orc_define(ResourceTracker *tracker, MaterializationUnit *unit) {
  return wrap(tracker->getJITDylib().define(std::unique_ptr<MaterializationUnit>(unit), tracker));
}

// Reports each symbol that the object file shares with others.
LLVMErrorRef llvmrs_ext_orc_object_symbols(const char *bytes, size_t length, const char *triple, void *data,
                                           void (*report)(void *, const char *, size_t, bool defined, bool weak)) {
  using object::SymbolRef;
  auto file = object::ObjectFile::createObjectFile(MemoryBufferRef(StringRef(bytes, length), "object"));
  if (!file)
    return wrap(file.takeError());
  Triple host(triple);
  if (!(*file)->isRelocatableObject() || (*file)->getArch() != host.getArch() ||
      (*file)->getTripleObjectFormat() != host.getObjectFormat())
    return wrap(createStringError("expected a relocatable object for " + host.str() + ", got a file of format " +
                                  (*file)->getFileFormatName()));
  for (SymbolRef symbol : (*file)->symbols()) {
    auto flags = symbol.getFlags();
    if (!flags)
      return wrap(flags.takeError());
    auto name = symbol.getName();
    if (!name)
      return wrap(name.takeError());
    if (*flags & SymbolRef::SF_Global)
      report(data, name->data(), name->size(), !(*flags & SymbolRef::SF_Undefined),
             *flags & (SymbolRef::SF_Weak | SymbolRef::SF_Common));
  }
  return nullptr;
}

// Calls compiled code through a trampoline, and stores in `exit` where to go to abandon it.
int64_t llvmrs_ext_orc_enter(int64_t trampoline, int64_t function, const int64_t *words, jmp_buf **exit) {
  jmp_buf here;
  *exit = &here;
  return _setjmp(here) ? 0 : reinterpret_cast<int64_t (*)(int64_t, const int64_t *)>(trampoline)(function, words);
}

void llvmrs_ext_orc_abandon(jmp_buf *exit) { _longjmp(*exit, 1); }
}
