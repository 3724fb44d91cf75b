// The lists in which a compile unit describes its whole module.
#include "ext.h"

// Exchanges those of the function's unit with the five in `lists`.
extern "C" void llvmrs_ext_swap_unit_lists(Function *function, Metadata **lists) {
  auto *described = dyn_cast_or_null<DISubprogram>(function->getMetadata(LLVMContext::MD_dbg));
  auto *unit = described ? dyn_cast_or_null<DICompileUnit>(described->getRawUnit()) : nullptr;
  if (!unit || !unit->isDistinct())
    return;
  Metadata *own[] = {unit->getRawEnumTypes(), unit->getRawRetainedTypes(), unit->getRawGlobalVariables(),
                     unit->getRawImportedEntities(), unit->getRawMacros()};
  auto tuple = [&](int index) { return static_cast<MDTuple *>(lists[index]); };
  unit->replaceEnumTypes(tuple(0)), unit->replaceRetainedTypes(tuple(1)), unit->replaceGlobalVariables(tuple(2));
  unit->replaceImportedEntities(tuple(3)), unit->replaceMacros(tuple(4));
  llvm::copy(own, lists);
}
