// Shared by the C++ for what LLVM's C API lacks. Rust declares each function where it calls it.
#pragma once

#include "llvm-c/Core.h"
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
