// Metadata on which the verifier or the bitcode writer would crash.
#include "ext.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

namespace {
using Attached = SmallVector<std::pair<unsigned, MDNode *>>;

// Calls `visit(kind, node)` on what is attached to `global` and to its instructions, but for their locations.
template <typename Visit> void eachAttachment(const GlobalObject &global, Visit visit) {
  Attached all;
  auto visitAll = [&] { for (auto [kind, node] : all) visit(kind, node); };
  global.getAllMetadata(all), visitAll();
  if (auto *function = dyn_cast<Function>(&global))
    for (const Instruction &instruction : instructions(function))
      if (instruction.hasMetadataOtherThanDebugLoc()) instruction.getAllMetadataOtherThanDebugLoc(all), visitAll();
}

// Metadata to look at, each once.
struct Worklist {
  SmallPtrSet<const Metadata *, 32> seen;
  SmallVector<const Metadata *> waiting;
  void add(const Metadata *metadata) {
    if (metadata && seen.insert(metadata).second) waiting.push_back(metadata);
  }

  void addNamed(const Module &module) {
    for (const NamedMDNode &list : module.named_metadata())
      for (const MDNode *node : list.operands()) add(node);
  }

  // Searches all that the waiting metadata reaches, short of the contents of globals.
  template <typename Test> Constant *firstConstant(Test isSought) {
    while (!waiting.empty()) {
      const Metadata *metadata = waiting.pop_back_val();
      if (auto *node = dyn_cast<MDNode>(metadata)) {
        for (const Metadata *operand : node->operands()) add(operand);
      } else if (auto *wrapped = dyn_cast<ConstantAsMetadata>(metadata)) {
        if (isSought(wrapped->getValue())) return wrapped->getValue();
        if (isa<GlobalValue>(wrapped->getValue())) continue;
        for (Value *operand : wrapped->getValue()->operands())
          if (auto *part = dyn_cast<Constant>(operand)) add(ConstantAsMetadata::get(part));
      }
    }
    return nullptr;
  }
};

// The kinds whose operands the verifier casts without a test for null.
bool forbidsNull(unsigned kind) {
  using C = LLVMContext;
  return is_contained<unsigned>({C::MD_tbaa, C::MD_range, C::MD_alias_scope, C::MD_noalias, C::MD_annotation,
                                 C::MD_access_group, C::MD_absolute_symbol, C::MD_memprof, C::MD_callsite, C::MD_mmra,
                                 C::MD_callback, C::MD_prof, SINCE(20, C::MD_noalias_addrspace,)
                                 SINCE(22, C::MD_callee_type, C::MD_alloc_token, C::MD_captures)},
                                kind);
}
} // namespace

// A tuple with a null operand where there may be none, or a memory profile not made of nodes, in
// `function` or else in all of `module`.
extern "C" const Metadata *llvmrs_ext_malformed_attachment(Module *module, Function *function) {
  Worklist work;
  const MDNode *profile = nullptr;
  auto add = [&](unsigned kind, MDNode *node) {
    auto isNode = [](const Metadata *operand) { return isa_and_nonnull<MDNode>(operand); };
    if (kind == LLVMContext::MD_memprof && !all_of(node->operands(), isNode)) profile = node;
    if (forbidsNull(kind)) work.add(node);
  };
  if (function)
    eachAttachment(*function, add);
  else
    for (const GlobalObject &global : module->global_objects()) eachAttachment(global, add);
  while (!work.waiting.empty())
    if (auto *tuple = dyn_cast<MDTuple>(work.waiting.pop_back_val()))
      for (const Metadata *operand : tuple->operands()) {
        if (!operand) return tuple;
        work.add(operand);
      }
  return profile;
}

// A global of another module that the metadata of `module` refers to.
extern "C" const Value *llvmrs_ext_foreign_global_in_metadata(Module *module) {
  Worklist work;
  work.addNamed(*module);
  for (const GlobalObject &global : module->global_objects())
    eachAttachment(global, [&](unsigned, MDNode *node) { work.add(node); });
  for (const Function &function : *module)
    for (const Instruction &instruction : instructions(function)) {
      for (const Value *operand : instruction.operands())
        if (auto *wrapper = dyn_cast<MetadataAsValue>(operand)) work.add(wrapper->getMetadata());
      for (DbgVariableRecord &record : filterDbgVars(instruction.getDbgRecordRange())) work.add(record.getRawVariable());
    }
  auto isForeign = [&](Constant *it) { return isa<GlobalValue>(it) && cast<GlobalValue>(it)->getParent() != module; };
  return work.firstConstant(isForeign);
}

extern "C" const Value *llvmrs_ext_address_in_named_metadata(Module *module) {
  Worklist work;
  work.addNamed(*module);
  return work.firstConstant(IsaPred<BlockAddress>);
}

// A flag with a null where the verifier reads the kind of a node.
extern "C" const Metadata *llvmrs_ext_unverifiable_flag(Module *module) {
  NamedMDNode *flags = module->getModuleFlagsMetadata();
  if (!flags) return nullptr;
  for (MDNode *flag : flags->operands()) {
    Module::ModFlagBehavior behavior;
    if (flag->getNumOperands() != 3 || !Module::isValidModFlagBehavior(flag->getOperand(0), behavior)) continue;
    if (behavior != Module::Require && behavior != Module::Append && behavior != Module::AppendUnique) continue;
    if (!flag->getOperand(2)) return flag;
    auto *pair = behavior == Module::Require ? dyn_cast<MDNode>(flag->getOperand(2)) : nullptr;
    if (pair && pair->getNumOperands() == 2 && !pair->getOperand(0)) return flag;
  }
  return nullptr;
}

extern "C" void llvmrs_ext_upgrade_debug_info(Module *module) {
  // Looking the version up would crash on a malformed flag, which is the verifier's to report.
  if (NamedMDNode *flags = module->getModuleFlagsMetadata())
    for (MDNode *flag : flags->operands())
      if (flag->getNumOperands() < 3 || !isa_and_nonnull<MDString>(flag->getOperand(1))) return;
  unsigned version = getDebugMetadataVersionFromModule(*module);
  bool isMalformed = false;
  if (version != DEBUG_METADATA_VERSION) {
    if (StripDebugInfo(*module)) module->getContext().diagnose(DiagnosticInfoDebugMetadataVersion(*module, version));
  } else if (!llvmrs_ext_malformed_attachment(module, nullptr) && !llvmrs_ext_unverifiable_flag(module) &&
             !verifyModule(*module, nullptr, &isMalformed) && isMalformed) {
    module->getContext().diagnose(DiagnosticInfoIgnoringInvalidDebugMetadata(*module));
    StripDebugInfo(*module);
  }
}
