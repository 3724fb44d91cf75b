// What ORC's C API lacks.

#include "ext.h"
#include "llvm-c/Orc.h"
#include "llvm/ExecutionEngine/Orc/Core.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm::orc;

extern "C" {

// The C API numbers the levels as LLVM does, from None to Aggressive.
void llvmrs_ext_orc_set_level(JITTargetMachineBuilder *host, LLVMCodeGenOptLevel level) {
  host->setCodeGenOptLevel(*CodeGenOpt::getLevel(level));
}

// Without ORC's runtime library, its linkers have no thread-local storage of their own.
void llvmrs_ext_orc_emulate_tls(TargetMachine *machine) { machine->Options.EmulatedTLS = true; }

// The first dylib searches all of them, itself first.
void llvmrs_ext_orc_set_search_order(JITDylib **dylibs, size_t count) {
  dylibs[0]->setLinkOrder(makeJITDylibSearchOrder(ArrayRef(dylibs + 1, count - 1)));
}

LLVMErrorRef llvmrs_ext_orc_define(ResourceTracker *tracker, MaterializationUnit *unit) {
  return wrap(tracker->getJITDylib().define(std::unique_ptr<MaterializationUnit>(unit), tracker));
}

// Reports each symbol that the object file defines for others, or needs from them. Only a relocation makes a need.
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
  DenseSet<uint64_t> relocated;
  auto identity = [](SymbolRef symbol) { return uint64_t(symbol.getRawDataRefImpl().p); };
  for (object::SectionRef section : (*file)->sections())
    for (object::RelocationRef relocation : section.relocations())
      if (auto symbol = relocation.getSymbol(); symbol != (*file)->symbol_end()) relocated.insert(identity(*symbol));
  for (SymbolRef symbol : (*file)->symbols()) {
    auto flags = symbol.getFlags();
    if (!flags)
      return wrap(flags.takeError());
    auto name = symbol.getName();
    if (!name)
      return wrap(name.takeError());
    bool defined = !(*flags & SymbolRef::SF_Undefined);
    if (*flags & SymbolRef::SF_Global && (defined || relocated.contains(identity(symbol))))
      report(data, name->data(), name->size(), defined, *flags & (SymbolRef::SF_Weak | SymbolRef::SF_Common));
  }
  return nullptr;
}
}
