// MCJIT in separate steps: compile a module, read what its object file needs, load that, and link.

#include "ext.h"
#include "llvm/ExecutionEngine/ExecutionEngine.h"
#include "llvm/ExecutionEngine/SectionMemoryManager.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"

using LoadableObject = object::OwningBinary<object::ObjectFile>;

// AArch64's code reaches only 4 GB to its table of addresses, and LLVM's usual manager maps each section by itself.
// This one maps an object's sections together. It is null where the usual one must do.
extern "C" void *llvmrs_ext_mcjit_memory_manager() {
#if defined(__aarch64__) && LLVM_VERSION_MAJOR >= 22
  return static_cast<RTDyldMemoryManager *>(new SectionMemoryManager(nullptr, /*ReserveAlloc=*/true));
#else
  return nullptr;
#endif
}

// Unlike the C API's code generation, this keeps the module's own data layout.
extern "C" LoadableObject *llvmrs_ext_mcjit_compile(ExecutionEngine *engine, Module *module) {
  SmallVector<char, 0> bytes;
  {
    raw_svector_ostream out(bytes);
    legacy::PassManager passes;
    MCContext *context;
    if (engine->getTargetMachine()->addPassesToEmitMC(passes, context, out))
      report_fatal_error("the target cannot write object files");
    passes.run(*module);
  }
  auto buffer = std::make_unique<SmallVectorMemoryBuffer>(std::move(bytes), /*RequiresNullTerminator=*/false);
  mendAddressSize(engine->getTargetMachine(), module, buffer.get());
  auto file = expectedToOptional(object::ObjectFile::createObjectFile(*buffer));
  return file ? new LoadableObject(std::move(*file), std::move(buffer)) : nullptr;
}

extern "C" void llvmrs_ext_mcjit_dispose_object(LoadableObject *object) { delete object; }

// Reports each symbol that is defined, and each use of one that is not. MCJIT looks for no other.
extern "C" void llvmrs_ext_mcjit_object_symbols(LoadableObject *loadable, void *data,
                                                 void (*report)(void *, const char *, size_t, bool defined)) {
  object::ObjectFile *file = loadable->getBinary();
  auto reportIf = [&](bool defined, object::SymbolRef symbol) {
    if (bool(cantFail(symbol.getFlags()) & object::SymbolRef::SF_Undefined) == defined) return;
    StringRef name = expectedToOptional(symbol.getName()).value_or("");
    report(data, name.data(), name.size(), defined);
  };
  for (object::SymbolRef symbol : file->symbols()) reportIf(true, symbol);
  for (object::SectionRef section : file->sections())
    for (object::RelocationRef relocation : section.relocations())
      if (auto symbol = relocation.getSymbol(); symbol != file->symbol_end()) reportIf(false, *symbol);
}

// It leaves `object` empty.
extern "C" void llvmrs_ext_mcjit_load(ExecutionEngine *engine, LoadableObject *object) {
  engine->addObjectFile(std::move(*object));
}

extern "C" void llvmrs_ext_mcjit_link(ExecutionEngine *engine) { engine->finalizeObject(); }

extern "C" void *llvmrs_ext_mcjit_resolve(ExecutionEngine *engine, const char *symbol) {
  return engine->getPointerToNamedFunction(symbol, /*AbortOnFailure=*/false);
}

// An address of zero removes the mapping.
extern "C" void llvmrs_ext_mcjit_map(ExecutionEngine *engine, const char *symbol, uint64_t address) {
  engine->updateGlobalMapping(symbol, address);
}

extern "C" uint8_t llvmrs_ext_symbol_prefix(DataLayout *layout) { return layout->getGlobalPrefix(); }
