// Prints, as Rust, the offsets and numbers of the installed LLVM that the bindings read in place.
#define LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING 1
#include "ext/versions.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCTargetOptions.h"
#include <cstdio>
#include <cstring>

using namespace llvm;

static_assert(sizeof(void *) == 8 && endianness::native == endianness::little,
              "only 64-bit little-endian hosts are supported");

namespace {
// Stands in for an object of any class. None is ever made, so this needs no library.
alignas(16) unsigned char storage[1024];

template <typename Class> Class &blank() {
  static_assert(sizeof(Class) <= sizeof storage);
  memset(storage, 0, sizeof storage);
  return *reinterpret_cast<Class *>(storage);
}

void number(const char *name, const char *type, uint64_t value) {
  printf("pub const %s: %s = %llu;\n", name, type, (unsigned long long)value);
}

template <typename Field> void offset(const char *name, const Field &field) {
  number(name, "usize", reinterpret_cast<const unsigned char *>(&field) - storage);
}

// Finds the bit-field that has just been filled with ones.
void bits(const char *name) {
  for (size_t at = 0; at < sizeof storage; at += sizeof(uint32_t)) {
    uint32_t mask;
    memcpy(&mask, storage + at, sizeof mask);
    if (mask) printf("pub const %s: BitField = BitField { offset: %zu, mask: %#x };\n", name, at, mask);
  }
}

struct Section {
  Section(const char *name) { printf("pub mod %s {\n", name); }
  ~Section() { puts("}"); }
};

void printFields() {
  Section section("field");
  puts("use super::BitField;");
#define BITS(name, Class, field) blank<Class>().field = decltype(Class::field)(~0u), bits(name)
  BITS("TYPE_ID", Type, ID);
  BITS("TYPE_DATA", Type, SubclassData);
  BITS("OPERAND_COUNT", Value, NumUserOperands);
  BITS("HAS_HUNG_OFF_OPERANDS", Value, HasHungOffUses);
  // A reference has no address of its own, so this looks for the word that it reads.
  auto *words = reinterpret_cast<uintptr_t *>(&blank<Type>());
  for (size_t index = 0; index < sizeof(Type) / sizeof *words; index++) words[index] = index * sizeof *words;
  number("TYPE_CONTEXT", "usize", reinterpret_cast<uintptr_t>(&reinterpret_cast<Type *>(storage)->Context));
  offset("CONTAINED_COUNT", blank<Type>().NumContainedTys);
  offset("CONTAINED_TYPES", blank<Type>().ContainedTys);
  offset("VECTOR_LENGTH", blank<VectorType>().ElementQuantity);
  offset("ARRAY_LENGTH", blank<ArrayType>().NumElements);
  offset("VALUE_ID", blank<Value>().SubclassID);
  offset("VALUE_TYPE", blank<Value>().VTy);
  offset("FIRST_USE", blank<Value>().UseList);
  number("USE_SIZE", "usize", sizeof(Use));
  offset("USED_VALUE", blank<Use>().Val);
  offset("NEXT_USE", blank<Use>().Next);
  offset("USER", blank<Use>().Parent);
  using Link = std::remove_pointer_t<BasicBlock::iterator::node_pointer>;
  offset("NEXT_LINK", blank<Link>().Next);
  offset("LINK_BLOCK", blank<Link>().Parent);
  offset("INSTRUCTION_LINK", static_cast<Link &>(blank<Instruction>()));
  offset("BLOCK_END_LINK", static_cast<Link &>(blank<BasicBlock>().InstList.Sentinel));
  offset("BLOCK_FUNCTION", blank<BasicBlock>().Parent);
  offset("BUILDER_BLOCK", blank<IRBuilderBase>().BB);
  offset("BUILDER_LINK", blank<IRBuilderBase>().InsertPt.NodePtr);
}

void printValueIds() {
  Section section("value_id");
#define HANDLE_VALUE(Name) number(#Name, "u8", Value::Name##Val);
#define HANDLE_INSTRUCTION(Name) HANDLE_VALUE(Name)
#define HANDLE_MEMORY_VALUE(Name) HANDLE_VALUE(Name)
#include "llvm/IR/Value.def"
}

void printOpcodes() {
  Section section("opcode");
#define HANDLE_INST(Number, Name, Class) number(#Name, "u8", Instruction::Name);
#include "llvm/IR/Instruction.def"
  // What this version lacks gets a number that is not in use.
  BEFORE(22, number("PtrToAddr", "u8", Instruction::OtherOpsEnd));
}

void printTypeIds() {
  Section section("type_id");
#define ID(Name) number(#Name, "u8", Type::Name##TyID)
  ID(Half), ID(BFloat), ID(Float), ID(Double), ID(X86_FP80), ID(FP128), ID(PPC_FP128), ID(Void), ID(Label);
  ID(Metadata), ID(X86_AMX), ID(Token), ID(Integer), ID(Function), ID(Pointer), ID(Struct), ID(Array);
  ID(FixedVector), ID(ScalableVector), ID(TypedPointer), ID(TargetExt);
  number("X86_MMX", "u8", EITHER(20, Type::TargetExtTyID + 1, Type::X86_MMXTyID));
}

void printMetadataKinds() {
  Section section("metadata_kind");
#define LLVM_FIXED_MD_KIND(Name, Text, Number) number(#Name, "u32", LLVMContext::Name);
#include "llvm/IR/FixedMetadataKinds.def"
}

void printUnwindTables() {
  Section section("unwind_table");
  number("Sync", "u64", uint64_t(UWTableKind::Sync));
  number("Async", "u64", uint64_t(UWTableKind::Async));
}

void printFlagBehaviors() {
  Section section("flag_behavior");
#define BEHAVIOR(Name) number(#Name, "u64", Module::Name)
  BEHAVIOR(Error), BEHAVIOR(Warning), BEHAVIOR(Require), BEHAVIOR(Override), BEHAVIOR(Append), BEHAVIOR(AppendUnique);
  BEHAVIOR(Max), BEHAVIOR(Min);
}

void printExceptionModels() {
  Section section("exception_model");
#define MODEL(Name) number(#Name, "u8", uint8_t(ExceptionHandling::Name))
  MODEL(DwarfCFI), MODEL(SjLj), MODEL(ARM), MODEL(WinEH), MODEL(Wasm);
}

void printAnalysisKinds() {
  Section section("analysis");
#define KIND(Scope, Name) number(#Name, "u8", Scope::Name)
  KIND(AliasResult, NoAlias), KIND(AliasResult, PartialAlias), KIND(AliasResult, MustAlias);
  KIND(SCEV, FlagNW), KIND(SCEV, FlagNUW), KIND(SCEV, FlagNSW);
  KIND(ScalarEvolution, Exact), KIND(ScalarEvolution, ConstantMaximum), KIND(ScalarEvolution, SymbolicMaximum);
#define SC(Name) KIND(SCEVTypes, sc##Name)
  SC(Constant), SC(VScale), SC(Truncate), SC(ZeroExtend), SC(SignExtend), SC(PtrToInt), SC(AddExpr), SC(MulExpr);
  SC(UDivExpr), SC(AddRecExpr), SC(UMaxExpr), SC(SMaxExpr), SC(UMinExpr), SC(SMinExpr), SC(SequentialUMinExpr);
  SC(Unknown);
}

void printLimits() {
  Section section("limit");
  number("CALLING_CONVENTION", "u32", CallingConv::MaxID);
  number("SYNC_SCOPES", "u32", std::numeric_limits<SyncScope::ID>::max());
  number("INTEGER_WIDTH", "u32", IntegerType::MAX_INT_BITS);
  number("ALIGNMENT", "u64", Value::MaximumAlignment);
  number("FLOAT_CLASSES", "u64", fcAllFlags);
}
} // namespace

int main() {
  number("MAJOR", "u32", LLVM_VERSION_MAJOR);
  printUnwindTables();
  printFields(), printValueIds(), printOpcodes(), printTypeIds(), printMetadataKinds(), printFlagBehaviors();
  printExceptionModels(), printAnalysisKinds(), printLimits();
}
