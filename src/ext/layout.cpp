// Holds src/ir/layout.rs, and the enums that Rust reads from memory, to LLVM's headers. Bit-fields have no
// offset to assert, so the tests of operands and types cover those.
#include "llvm/IR/IRBuilder.h"
#include <cstddef>

using namespace llvm;

static_assert(sizeof(void *) == 8 && endianness::native == endianness::little,
              "only 64-bit little-endian hosts are supported");
static_assert(offsetof(Type, NumContainedTys) == 12 && offsetof(Type, ContainedTys) == 16);
static_assert(offsetof(VectorType, ElementQuantity) == 32 && offsetof(ArrayType, NumElements) == 32);
static_assert(Type::PPC_FP128TyID == 6 && Type::IntegerTyID == 12 && Type::TargetExtTyID == 20);
static_assert(offsetof(Value, SubclassID) == 0 && offsetof(Value, VTy) == 8 && offsetof(Value, UseList) == 16);
static_assert(sizeof(User) == 24 && Value::NumUserOperandsBits == 27);
static_assert(Value::FunctionVal == 13 && Value::ArgumentVal == 22 && Value::InstructionVal == 29);
static_assert(Instruction::CallBr == 11 && Instruction::Trunc == 38 && Instruction::OtherOpsEnd == 69);
static_assert(sizeof(Use) == 32 && offsetof(Use, Next) == 8 && offsetof(Use, Parent) == 24);
static_assert(offsetof(Instruction, DbgLoc) == 48);
static_assert(offsetof(BasicBlock, InstList) == 48 && offsetof(BasicBlock, Parent) == 72);
static_assert(offsetof(IRBuilderBase, BB) == 56 && offsetof(IRBuilderBase, InsertPt) == 64);
