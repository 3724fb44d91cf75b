// Whether IR is worth printing for a message. LLVM spells a shared type or constant out each time that it occurs, so
// a few dozen levels of sharing would never end.
#include "ext.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

namespace {
using Part = PointerUnion<Type *, Value *, Metadata *>;

class Parts {
  static constexpr size_t limit = 1 << 20;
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
} // namespace

extern "C" {
bool llvmrs_ext_type_is_brief(LLVMTypeRef type) { return Parts().areFew(unwrap(type)); }
bool llvmrs_ext_value_is_brief(LLVMValueRef value) { return Parts().areFew(unwrap(value)); }
bool llvmrs_ext_metadata_is_brief(LLVMMetadataRef metadata) { return Parts().areFew(unwrap(metadata)); }
}
