// Shared by the C++ for what LLVM's C API lacks. build/ext.rs declares each function to Rust from its definition.
// This header is precompiled, so it also includes the large ones that most files need.
#ifndef LLVMRS_EXT_H
#define LLVMRS_EXT_H

#include "llvm-c/Core.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/raw_ostream.h"
#include <string>

using namespace llvm;

// What `print` writes to a stream, as a message for the caller to dispose.
template <typename Print> char *printed(Print print) {
  std::string text;
  raw_string_ostream out(text);
  print(out);
  return LLVMCreateMessage(text.c_str());
}

#endif
