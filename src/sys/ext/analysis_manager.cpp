// LLVM's analyses for use outside a pipeline, set up as `opt` has them.
#include "ext.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Passes/PassBuilder.h"

namespace {
struct Managers {
  // Alias analysis looks here for results on the whole module, and finds none.
  ModuleAnalysisManager modules;
  FunctionAnalysisManager functions;

  Managers() {
    PassBuilder builder;
    builder.registerModuleAnalyses(modules);
    builder.registerFunctionAnalyses(functions);
    functions.registerPass([&] { return ModuleAnalysisManagerFunctionProxy(modules); });
  }
};
} // namespace

extern "C" {
void *llvmrs_ext_new_analysis_managers() { return new Managers; }

// It reads no IR, so the functions that were analysed may be gone.
void llvmrs_ext_free_analysis_managers(Managers *managers) { delete managers; }

FunctionAnalysisManager *llvmrs_ext_function_analyses(Managers *managers) { return &managers->functions; }
}
