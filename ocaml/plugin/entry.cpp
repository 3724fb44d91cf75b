// The entry point that opt and clang look for in a plugin.
#include "../../src/sys/ext/plugin.h"
#define CAML_NAME_SPACE
#include "caml/callback.h"
#include "llvm_ocaml.h"

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  auto attach = [](llvm::PassBuilder &builder) { llvmrs_attach_plugin(&builder, caml_startup); };
  return {LLVM_PLUGIN_API_VERSION, "OCaml", LLVM_VERSION_STRING, attach};
}

// Llvm_plugin calls this, so that the linker keeps the file.
extern "C" value llvmrs_plugin_link_entry(value unit) { return unit; }
