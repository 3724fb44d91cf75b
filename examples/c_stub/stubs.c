/* A binding of your own to LLVM's C API. */

#include <llvm-c/Core.h>
#include <llvm_ocaml.h>

/* Each accessor raises Llvm.Misuse if its object is gone, so take them all before changing anything. */
value example_build_double(value operand, value builder) {
  LLVMValueRef x = llvmrs_Value_val(operand);
  LLVMBuilderRef b = llvmrs_Builder_val(builder);
  return llvmrs_Val_Value(LLVMBuildAdd(b, x, x, "double"));
}
