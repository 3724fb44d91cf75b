// One linker for many modules. The C API makes one for each, which walks the whole destination.
#include "ext.h"
#include "llvm/Linker/Linker.h"

extern "C" {
Linker *llvmrs_ext_linker_new(Module *destination) { return new Linker(*destination); }

void llvmrs_ext_linker_free(Linker *linker) { delete linker; }

// True for failure. It frees `source` either way.
bool llvmrs_ext_link_in(Linker *linker, Module *source) {
  return linker->linkInModule(std::unique_ptr<Module>(source));
}

GlobalValue *llvmrs_ext_namesake(Module *module, GlobalValue *other) { return module->getNamedValue(other->getName()); }

// Only the selection `largest` lets a comdat of the source drive out the destination's, with all its members.
bool llvmrs_ext_may_replace_comdat(Module *destination, Module *source) {
  auto &existing = destination->getComdatSymbolTable();
  return any_of(source->getComdatSymbolTable(), [&](auto &entry) {
    auto rival = existing.find(entry.getKey());
    return rival != existing.end() &&
           is_contained({entry.second.getSelectionKind(), rival->second.getSelectionKind()}, Comdat::Largest);
  });
}
}
