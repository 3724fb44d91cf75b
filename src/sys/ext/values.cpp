// Printing values, and questions about replacing one.
#include "ext.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace {
// LLVM numbers unnamed globals only if it is told their module, which a constant or a node does not know.
const Module *moduleOfGlobalsIn(SmallVector<const Value *> waiting) {
  SmallPtrSet<const Value *, 8> seen;
  while (!waiting.empty()) {
    auto *constant = dyn_cast_or_null<Constant>(waiting.pop_back_val());
    if (auto *global = dyn_cast_or_null<GlobalValue>(constant))
      return global->getParent();
    if (constant && seen.insert(constant).second)
      append_range(waiting, constant->operand_values());
  }
  return nullptr;
}

const Module *moduleOfGlobalsIn(const Metadata *metadata) {
  SmallVector<const Value *> values;
  auto add = [&](const Metadata *part) {
    if (auto *wrapper = dyn_cast_or_null<ConstantAsMetadata>(part))
      values.push_back(wrapper->getValue());
  };
  add(metadata);
  if (auto *node = dyn_cast<MDNode>(metadata))
    for_each(node->operands(), add);
  return moduleOfGlobalsIn(values);
}
} // namespace

extern "C" {
// To print an alloca LLVM reads its module's data layout, so one outside any function visits a scratch one.
char *llvmrs_ext_print_value(LLVMValueRef value) {
  auto *alloca = dyn_cast<AllocaInst>(unwrap(value));
  auto *block = alloca ? alloca->getParent() : dyn_cast<BasicBlock>(unwrap(value));
  if (block ? block->getParent() || none_of(*block, [](auto &inside) { return isa<AllocaInst>(inside); }) : !alloca)
    return LLVMPrintValueToString(value);
  LLVMContext &context = unwrap(value)->getContext();
  Module scratch("", context);
  auto *host = Function::Create(FunctionType::get(Type::getVoidTy(context), false), Function::ExternalLinkage, "", scratch);
  BasicBlock *entry = BasicBlock::Create(context, "", host);
  block ? block->insertInto(host) : void(alloca->insertInto(entry, entry->end()));
  char *text = LLVMPrintValueToString(value);
  block ? block->removeFromParent() : alloca->removeFromParent();
  return text;
}

char *llvmrs_ext_print_operand(LLVMValueRef value, bool withType) {
  auto *wrapper = dyn_cast<MetadataAsValue>(unwrap(value));
  auto *module = wrapper ? moduleOfGlobalsIn(wrapper->getMetadata())
                         : moduleOfGlobalsIn(SmallVector<const Value *>{unwrap(value)});
  return printed([&](raw_ostream &out) { unwrap(value)->printAsOperand(out, withType, module); });
}

char *llvmrs_ext_print_metadata(LLVMMetadataRef metadata) {
  return printed([&](raw_ostream &out) { unwrap(metadata)->print(out, moduleOfGlobalsIn(unwrap(metadata))); });
}

bool llvmrs_ext_is_used_by_metadata(LLVMValueRef value) { return unwrap(value)->isUsedByMetadata(); }

bool llvmrs_ext_has_address(BasicBlock *block) { return block->hasAddressTaken(); }

bool llvmrs_ext_cast_accepts(LLVMValueRef value, LLVMTypeRef operand) {
  auto *cast = unwrap<CastInst>(value);
  return CastInst::castIsValid(cast->getOpcode(), unwrap(operand), cast->getType());
}
}

extern "C" bool llvmrs_ext_is_dso_local(GlobalValue *global) { return global->isDSOLocal(); }

// Whether its linkage or its visibility makes it so.
extern "C" bool llvmrs_ext_must_be_dso_local(GlobalValue *global) { return global->isImplicitDSOLocal(); }

extern "C" void llvmrs_ext_set_dso_local(GlobalValue *global, bool on) { global->setDSOLocal(on); }
