/* Stubs on the checked accessors of llvm_ocaml.h. */

#include <caml/alloc.h>
#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>
#include <llvm_ocaml.h>

#define ROUND_TRIP(Class) \
  value test_same_##Class(value handle) { return llvmrs_Val_##Class(llvmrs_##Class##_val(handle)); }

ROUND_TRIP(Context)
ROUND_TRIP(Module)
ROUND_TRIP(Type)
ROUND_TRIP(Value)
ROUND_TRIP(BasicBlock)
ROUND_TRIP(Metadata)
ROUND_TRIP(Attribute)
ROUND_TRIP(DbgRecord)
ROUND_TRIP(Use)

value test_insertion_block(value b) { return llvmrs_Val_BasicBlock(LLVMGetInsertBlock(llvmrs_Builder_val(b))); }
value test_buffer_size(value buffer) { return Val_long(LLVMGetBufferSize(llvmrs_MemoryBuffer_val(buffer))); }
value test_target_name(value target) { return caml_copy_string(LLVMGetTargetName(llvmrs_Target_val(target))); }
value test_pointer_size(value layout) { return Val_int(LLVMPointerSize(llvmrs_TargetData_val(layout))); }

value test_machine_target_name(value machine) {
  return caml_copy_string(LLVMGetTargetName(LLVMGetTargetMachineTarget(llvmrs_TargetMachine_val(machine))));
}

value test_create_file(value builder) {
  return llvmrs_Val_Metadata(LLVMDIBuilderCreateFile(llvmrs_DIBuilder_val(builder), "a.c", 3, "/", 1));
}
