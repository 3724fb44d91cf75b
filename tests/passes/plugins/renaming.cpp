#include "llvm/Passes/PassBuilder.h"
#if __has_include("llvm/Plugins/PassPlugin.h")
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

using namespace llvm;

struct Rename : PassInfoMixin<Rename> {
  PreservedAnalyses run(Function &function, FunctionAnalysisManager &) {
    function.setName(function.getName().upper());
    return PreservedAnalyses::all();
  }
};

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "renaming", "1", [](PassBuilder &builder) {
            builder.registerPipelineParsingCallback([](StringRef name, FunctionPassManager &passes, auto) {
              if (name == "shout")
                passes.addPass(Rename());
              return name == "shout";
            });
          }};
}
