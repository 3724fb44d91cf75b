// Machine code, and the kinds of output that the C API cannot write: split DWARF, and bitcode for ThinLTO.
#include "ext.h"
#include "llvm-c/TargetMachine.h"
#include "llvm/Analysis/ModuleSummaryAnalysis.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"
#include "llvm/Transforms/Utils/NameAnonGlobals.h"
#if LLVM_VERSION_MAJOR >= 23
#include "llvm/Transforms/Utils/AssignGUID.h"
#endif

namespace {
struct Output {
  SmallVector<char, 0> bytes;
  raw_svector_ostream stream{bytes};
  MemoryBuffer *finish() { return new SmallVectorMemoryBuffer(std::move(bytes)); }
};
} // namespace

extern "C" {
bool llvmrs_ext_can_split_dwarf(TargetMachine *machine) {
  return is_contained({Triple::ELF, Triple::COFF, Triple::Wasm}, machine->getTargetTriple().getObjectFormat());
}

// LLVMTargetMachineEmitToMemoryBuffer, with its result mended.
bool llvmrs_ext_emit(TargetMachine *machine, Module *module, LLVMCodeGenFileType kind, char **message,
                     MemoryBuffer **code) {
  bool failed = LLVMTargetMachineEmitToMemoryBuffer(reinterpret_cast<LLVMTargetMachineRef>(machine), wrap(module), kind,
                                                    message, reinterpret_cast<LLVMMemoryBufferRef *>(code));
  mendAddressSize(machine, module, *code);
  return failed;
}

// Stores the object file and the one that it calls `name`. As the C API does, it returns true if it could not.
bool llvmrs_ext_emit_split_dwarf(TargetMachine *machine, Module *module, const char *name, MemoryBuffer **files) {
  Output object, dwarf;
  machine->Options.MCOptions.SplitDwarfFile = name;
  module->setDataLayout(machine->createDataLayout());
  bool failed;
  {
    legacy::PassManager passes;
    failed = machine->addPassesToEmitFile(passes, object.stream, &dwarf.stream, CodeGenFileType::ObjectFile);
    if (!failed) passes.run(*module);
  }
  machine->Options.MCOptions.SplitDwarfFile.clear();
  files[0] = object.finish(), files[1] = dwarf.finish();
  mendAddressSize(machine, module, files[0]);
  return failed;
}

// A summary refers to each alias by the function or variable behind it.
const GlobalAlias *llvmrs_ext_baseless_alias(Module *module) {
  for (const GlobalAlias &alias : module->aliases())
    if (!alias.getAliaseeObject()) return &alias;
  return nullptr;
}

// A summary knows globals by name, and the linker's cache knows a module by its hash.
MemoryBuffer *llvmrs_ext_thin_bitcode(Module *module) {
  // LLVM crashes on reading the summary of a module with no source file.
  if (module->getSourceFileName().empty()) module->setSourceFileName("anon" + getUniqueModuleId(module));
  ModuleAnalysisManager unused;
  NameAnonGlobalPass().run(*module, unused);
  SINCE(23, AssignGUIDPass::runOnModule(*module));
  ProfileSummaryInfo profile(*module);
  ModuleSummaryIndex summary = buildModuleSummaryIndex(*module, nullptr, &profile);
  Output bitcode;
  WriteBitcodeToFile(*module, bitcode.stream, /*ShouldPreserveUseListOrder=*/false, &summary, /*GenerateHash=*/true);
  return bitcode.finish();
}
}
