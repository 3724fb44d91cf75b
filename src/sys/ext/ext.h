// Shared by the C++ for what LLVM's C API lacks. build/ext.rs declares each function to Rust from its definition.
// This header is precompiled, so it also includes the large ones that most files need.
#ifndef LLVMRS_EXT_H
#define LLVMRS_EXT_H

#include "versions.h"
#include "llvm-c/Core.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/TargetParser/Triple.h"
#include <string>

using namespace llvm;

// A triple as a target's factories take it.
inline auto forFactory(const Triple &triple) { return EITHER(22, triple, triple.str()); }

inline SmallVector<DbgVariableRecord *> recordsNaming(Value *value) {
  SmallVector<DbgVariableRecord *> records;
  BEFORE(22, SmallVector<DbgVariableIntrinsic *> calls);
  findDbgUsers(BEFORE(22, calls,) value, BEFORE(22, &) records);
  return records;
}

// Null for an unfinished block, which `getTerminator` does not allow for.
inline Instruction *terminatorOf(BasicBlock &block) {
  return block.EITHER(23, getTerminatorOrNull, getTerminator)();
}

// Whether `type` is one that the intrinsic can have. If so, `overloads` gets the types that its name spells out.
inline bool isSignatureOf(Intrinsic::ID id, FunctionType *type, SmallVectorImpl<Type *> &overloads) {
  return id && Intrinsic::EITHER(23, isSignatureValid, getIntrinsicSignature)(id, type, overloads);
}

namespace llvm {
class MemoryBuffer;
class TargetMachine;
} // namespace llvm

// Whatever generates code ends with this.
void mendAddressSize(TargetMachine *machine, Module *module, MemoryBuffer *code);

// What `print` writes to a stream, as a message for the caller to dispose.
template <typename Print> char *printed(Print print) {
  std::string text;
  raw_string_ostream out(text);
  print(out);
  return LLVMCreateMessage(text.c_str());
}

#endif
