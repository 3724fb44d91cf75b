// The parts of a target machine that the C API cannot reach.

#include "ext.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

// Each option for which the C API's default is not llc's. LLVM's own function for this reads command-line options,
// and registering those would clash with any other library in the process that does so.
extern "C" void llvmrs_ext_take_llc_defaults(TargetMachine *machine) {
  const Triple &triple = machine->getTargetTriple();
  TargetOptions &options = machine->Options;
  options.UseInitArray = true;
  options.NoTrappingFPMath = false;
  options.VerifyArgABICompliance = false;
  options.DataSections |= triple.hasDefaultDataSections();
  options.EmulatedTLS |= triple.hasDefaultEmulatedTLS();
  options.EnableTLSDESC |= triple.hasDefaultTLSDESC();
}

static CodeModel::Model codeModelFor(TargetMachine *machine, Module *module) {
  auto asked = module ? module->getCodeModel() : std::nullopt;
  // The module's flag may hold any number.
  auto known = {CodeModel::Tiny, CodeModel::Small, CodeModel::Kernel, CodeModel::Medium, CodeModel::Large};
  return asked && is_contained(known, *asked) ? *asked : machine->getCodeModel();
}

extern "C" bool llvmrs_ext_asks_other_code_model(TargetMachine *machine, Module *module) {
  return codeModelFor(machine, module) != machine->getCodeModel();
}

// The copy has the code model that `module` asks for, unless that is null.
extern "C" TargetMachine *llvmrs_ext_copy_machine(TargetMachine *machine, Module *module) {
  TargetMachine *copy = machine->getTarget().createTargetMachine(
      machine->getTargetTriple(), machine->getTargetCPU(), machine->getTargetFeatureString(), machine->Options,
      machine->getRelocationModel(), codeModelFor(machine, module), machine->getOptLevel());
  copy->Options = machine->Options;
  return copy;
}

extern "C" bool llvmrs_ext_is_other_architecture(TargetMachine *machine, const char *text) {
  const Triple &ours = machine->getTargetTriple(), theirs(text);
  auto isArm = [](const Triple &triple) { return triple.isARM() || triple.isThumb(); };
  if (isArm(ours) && isArm(theirs)) return ours.isLittleEndian() != theirs.isLittleEndian();
  return theirs.getArch() != Triple::UnknownArch && theirs.getArch() != ours.getArch();
}
