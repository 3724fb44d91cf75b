// Whether IR is worth printing for a message, and whether it can be printed at all. LLVM spells a shared type or
// constant out each time that it occurs, so a few dozen levels of sharing would never end. It does the same with a
// location that has no number, which may be inlined at itself.
#include "ext.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

namespace {
using Part = PointerUnion<Type *, Value *, Metadata *>;

constexpr size_t limit = 1 << 20;

class Parts {
  SmallVector<Part> met;

  void meet(Part part) {
    if (part && met.size() < limit)
      met.push_back(part);
  }

  // Only the root is printed in full if it has a name or a number to go by.
  void open(Type *type, bool isRoot) {
    if (isRoot || !type->isStructTy() || cast<StructType>(type)->isLiteral())
      for (Type *inner : type->subtypes())
        meet(inner);
  }

  void open(Value *value, bool isRoot) {
    meet(value->getType());
    if (auto *wrapper = dyn_cast<MetadataAsValue>(value))
      meet(wrapper->getMetadata());
    if (isa<GlobalValue>(value) || !(isa<Constant>(value) || (isRoot && isa<Instruction>(value))))
      return;
    for (Value *operand : cast<User>(value)->operand_values())
      meet(operand);
    if (auto *gep = dyn_cast<GEPOperator>(value))
      meet(gep->getSourceElementType());
    if (auto *alloca = dyn_cast<AllocaInst>(value))
      meet(alloca->getAllocatedType());
    if (auto *call = dyn_cast<CallBase>(value))
      meet(call->getFunctionType());
  }

  void open(Metadata *metadata, bool isRoot) {
    if (auto *wrapper = dyn_cast<ValueAsMetadata>(metadata))
      meet(wrapper->getValue());
    // A location that has no number is printed in place, even within itself.
    if (auto *node = dyn_cast<MDNode>(metadata); node && (isRoot || isa<DILocation>(node)))
      for (Metadata *operand : node->operands())
        meet(operand);
  }

public:
  bool areFew(Part root) {
    meet(root);
    for (size_t next = 0; next < met.size() && met.size() < limit; ++next)
      if (auto *type = dyn_cast<Type *>(met[next]))
        open(type, next == 0);
      else if (auto *value = dyn_cast<Value *>(met[next]))
        open(value, next == 0);
      else
        open(cast<Metadata *>(met[next]), next == 0);
    return met.size() < limit;
  }
};

// Whether an operand that has no number is a location whose text has no end in sight.
bool isEndless(Metadata *operand) {
  SmallVector<Metadata *> waiting{operand};
  for (size_t locations = 0; !waiting.empty();)
    if (auto *location = dyn_cast_or_null<DILocation>(waiting.pop_back_val())) {
      if (++locations == limit) return true;
      append_range(waiting, location->operands());
    }
  return false;
}

// Only a module numbers nodes.
bool isInModule(const Instruction *instruction) {
  return instruction && instruction->getParent() && instruction->getFunction() && instruction->getModule();
}

bool hasEndlessLocation(DbgRecord &record) {
  return !isInModule(record.getMarker()->MarkedInstr) && isEndless(record.getDebugLoc().getAsMDNode());
}

bool hasEndlessLocation(Instruction &instruction) {
  auto wrapsOne = [](Value *operand) {
    auto *wrapper = dyn_cast_or_null<MetadataAsValue>(operand);
    return wrapper && isEndless(wrapper->getMetadata());
  };
  // A module numbers what is attached, but of operands only those of intrinsics.
  if (isInModule(&instruction))
    return !isa<IntrinsicInst>(instruction) && any_of(instruction.operand_values(), wrapsOne);
  SmallVector<std::pair<unsigned, MDNode *>> attached;
  instruction.getAllMetadata(attached);
  return any_of(make_second_range(attached), isEndless) || any_of(instruction.operand_values(), wrapsOne);
}

bool hasEndlessLocation(BasicBlock &block) {
  return any_of(block, [](Instruction &instruction) {
    return hasEndlessLocation(instruction) ||
           any_of(instruction.getDbgRecordRange(), [](DbgRecord &record) { return hasEndlessLocation(record); });
  });
}

bool hasEndlessLocation(Function &function) {
  return any_of(function, [](BasicBlock &block) { return hasEndlessLocation(block); });
}
} // namespace

extern "C" {
bool llvmrs_ext_type_is_brief(LLVMTypeRef type) { return Parts().areFew(unwrap(type)); }
bool llvmrs_ext_metadata_is_brief(LLVMMetadataRef metadata) { return Parts().areFew(unwrap(metadata)); }

bool llvmrs_ext_value_is_brief(Value *value) {
  auto *instruction = dyn_cast<Instruction>(value);
  return Parts().areFew(value) && !(instruction && hasEndlessLocation(*instruction));
}

bool llvmrs_ext_value_has_endless_location(Value *value, bool asOperand) {
  if (auto *wrapper = dyn_cast<MetadataAsValue>(value)) {
    auto *node = dyn_cast<MDNode>(wrapper->getMetadata());
    return node && (isEndless(node) || (!asOperand && any_of(node->operands(), isEndless)));
  }
  if (asOperand) return false;
  if (auto *instruction = dyn_cast<Instruction>(value)) return hasEndlessLocation(*instruction);
  if (auto *block = dyn_cast<BasicBlock>(value)) return hasEndlessLocation(*block);
  return isa<Function>(value) && hasEndlessLocation(*cast<Function>(value));
}

bool llvmrs_ext_record_has_endless_location(DbgRecord *record) { return hasEndlessLocation(*record); }

bool llvmrs_ext_module_has_endless_location(Module *module) {
  return any_of(*module, [](Function &function) { return hasEndlessLocation(function); });
}
}
