// The entry point that opt and clang look for in a plugin.
#include "../../src/sys/ext/plugin.h"
#define CAML_NAME_SPACE
#include "caml/callback.h"
#include "caml/version.h"
#include "llvm_ocaml.h"

extern "C" void caml_init_signals();

static void startOCaml(char **arguments) {
  caml_startup(arguments);
#if OCAML_VERSION_MAJOR == 4 && OCAML_VERSION_MINOR == 14
  // This version stops watching for a stack overflow when caml_startup returns.
  caml_init_signals();
#endif
}

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  auto attach = [](llvm::PassBuilder &builder) { llvmrs_attach_plugin(&builder, startOCaml); };
  return {LLVM_PLUGIN_API_VERSION, "OCaml", LLVM_VERSION_STRING, attach};
}

// Llvm_plugin calls this, so that the linker keeps the file.
extern "C" value llvmrs_plugin_link_entry(value unit) { return unit; }
