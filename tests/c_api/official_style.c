/* Stubs as they are written for the official bindings, which install no header. */

#include <caml/alloc.h>
#include <caml/custom.h>
#include <llvm-c/Core.h>
#include <stdlib.h>

void *from_val(value handle);
void *from_val_array(value handles);
value to_val(void *pointer);

#define Builder_val(v) (*(LLVMBuilderRef *)Data_custom_val(v))

value test_round_trip(value handle) { return to_val(from_val(handle)); }
value test_type_of(value v) { return to_val(LLVMTypeOf(from_val(v))); }
value test_first_use(value v) { return to_val(LLVMGetFirstUse(from_val(v))); }
value test_user(value use) { return to_val(LLVMGetUser(from_val(use))); }
value test_create_context(value unit) { return to_val(LLVMContextCreate()); }
value test_create_module(value context) { return to_val(LLVMModuleCreateWithNameInContext("made", from_val(context))); }
value test_create_buffer(value unit) { return to_val(LLVMCreateMemoryBufferWithMemoryRangeCopy("bytes", 5, "")); }

value test_build_freeze(value v, value builder) {
  return to_val(LLVMBuildFreeze(Builder_val(builder), from_val(v), "frozen"));
}

value test_declare_function(value module) {
  LLVMTypeRef result = LLVMVoidTypeInContext(LLVMGetModuleContext(from_val(module)));
  return to_val(LLVMAddFunction(from_val(module), "declared", LLVMFunctionType(result, NULL, 0, 0)));
}

value test_move_to_new_block(value function, value builder) {
  LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(from_val(function)));
  LLVMPositionBuilderAtEnd(Builder_val(builder), LLVMAppendBasicBlockInContext(context, from_val(function), "new"));
  return Val_unit;
}

value test_struct_type(value context, value fields) {
  LLVMTypeRef *types = from_val_array(fields);
  LLVMTypeRef type = LLVMStructTypeInContext(from_val(context), types, Wosize_val(fields), 0);
  free(types);
  return to_val(type);
}
