(* Users' own C stubs. *)

open Llvm
open Harness
open Fixture

external round_trip : 'a -> 'a = "test_round_trip"
external stub_type_of : llvalue -> lltype = "test_type_of"
external stub_first_use : llvalue -> lluse = "test_first_use"
external stub_user : lluse -> llvalue = "test_user"
external stub_create_context : unit -> llcontext = "test_create_context"
external stub_create_module : llcontext -> llmodule = "test_create_module"
external stub_create_buffer : unit -> llmemorybuffer = "test_create_buffer"
external stub_build_freeze : llvalue -> llbuilder -> llvalue = "test_build_freeze"
external stub_declare_function : llmodule -> llvalue = "test_declare_function"
external stub_move_to_new_block : llvalue -> llbuilder -> unit = "test_move_to_new_block"
external stub_struct_type : llcontext -> lltype array -> lltype = "test_struct_type"

let with_parameter () =
  let t = open_function [ "x", i32_type ] in
  (t, param t.f 0)

let keeps what stub handle = check (what ^ " keeps its handle") (stub handle = handle)

let () = test "to_val: a known object has the library's handle" @@ fun () ->
  let { c; m; f; entry; _ }, x = with_parameter () in
  keeps "a context" round_trip c;
  keeps "a module" round_trip m;
  keeps "a function" round_trip f;
  keeps "a block" round_trip entry;
  keeps "metadata" round_trip (value_as_metadata x);
  keeps "null metadata" round_trip (Llvm_debuginfo.llmetadata_null ());
  keeps "a buffer" round_trip (MemoryBuffer.of_string "");
  check "the type is the same" (stub_type_of x = i32_type c)

let () = test "to_val: an object that the stub shows first has it too" @@ fun () ->
  let f = find_function "f" (parse "declare void @f(i19)") in
  let from_stub = stub_type_of (param f 0) in
  check "the type is the same" (from_stub = type_of (param f 0));
  check_type "i19" from_stub

let () = test "to_val: a stub's instruction is checked like any other" @@ fun () ->
  let { b; entry; _ }, x = with_parameter () in
  let frozen = stub_build_freeze x b in
  check "it is in the block" (instr_begin entry = Before frozen);
  check_ir "%frozen = freeze i32 %x" frozen;
  check_misuse "Llvm.params" "expected a function" (fun () -> params frozen);
  delete_instruction frozen;
  check_misuse "Llvm.value_name" "deleted" (fun () -> value_name frozen)

let () = test "to_val: one that the library never saw dies with its module" @@ fun () ->
  let { b; m; _ }, x = with_parameter () in
  let frozen = stub_build_freeze x b in
  dispose_module m;
  check_misuse "Llvm.value_name" "deleted" (fun () -> value_name frozen)

let () = test "to_val: one that the library never saw dies with its context" @@ fun () ->
  let { b; c; _ }, x = with_parameter () in
  let frozen = stub_build_freeze x b in
  dispose_context c;
  check_misuse "Llvm.value_name" "disposed" (fun () -> value_name frozen)

let () = test "to_val: those that the library never saw die in a pass" @@ fun () ->
  let { b; m; _ }, x = with_parameter () in
  let frozen = stub_build_freeze x b and declared = stub_declare_function m in
  ignore (build_ret_void b);
  let options = Llvm_passbuilder.create_passbuilder_options () in
  Result.iter_error failwith (Llvm_passbuilder.run_passes m "function(dce),globaldce" Machines.(machine x86) options);
  List.iter (fun value -> check_misuse "Llvm.value_name" "deleted" (fun () -> value_name value)) [ frozen; declared ]

let () = test "to_val: a stub's context, module and buffer are adopted" @@ fun () ->
  let c = stub_create_context () in
  let m = stub_create_module c and buffer = stub_create_buffer () in
  check "the module has its context" (module_context m = c);
  check_string "made" (get_module_identifier m);
  check_string "bytes" (MemoryBuffer.as_string buffer);
  MemoryBuffer.dispose buffer;
  dispose_context c;
  check_misuse "Llvm.string_of_llmodule" "disposed" (fun () -> string_of_llmodule m)

let () = test "from_val: uses pass both ways" @@ fun () ->
  let { b; _ }, x = with_parameter () in
  let negated = build_neg x "negated" b in
  check "the stub reads our use" (stub_user (Option.get (use_begin x)) = negated);
  check "we read the stub's" (user (stub_first_use x) = negated)

let () = test "from_val_array: full and empty" @@ fun () ->
  let c = create_context () in
  check_type "{ i32, double }" (stub_struct_type c [| i32_type c; double_type c |]);
  check_type "{}" (stub_struct_type c [||])

let () = test "builders: a stub may move one" @@ fun () ->
  let { b; f; entry; _ }, _ = with_parameter () in
  stub_move_to_new_block f b;
  delete_block entry;
  check_string "new" (value_name (value_of_block (instr_parent (build_ret_void b))));
  delete_block (insertion_block b);
  check_misuse "Llvm.build_ret_void" "deleted" (fun () -> build_ret_void b)

external same_context : llcontext -> llcontext = "test_same_Context"
external same_module : llmodule -> llmodule = "test_same_Module"
external same_type : lltype -> lltype = "test_same_Type"
external same_value : llvalue -> llvalue = "test_same_Value"
external same_block : llbasicblock -> llbasicblock = "test_same_BasicBlock"
external same_metadata : llmetadata -> llmetadata = "test_same_Metadata"
external same_attribute : llattribute -> llattribute = "test_same_Attribute"
external same_record : lldbgrecord -> lldbgrecord = "test_same_DbgRecord"
external same_use : lluse -> lluse = "test_same_Use"
external stub_insertion_block : llbuilder -> llbasicblock = "test_insertion_block"
external stub_buffer_size : llmemorybuffer -> int = "test_buffer_size"
external stub_target_name : Llvm_target.Target.t -> string = "test_target_name"
external stub_pointer_size : Llvm_target.DataLayout.t -> int = "test_pointer_size"
external stub_machine_target_name : Llvm_target.TargetMachine.t -> string = "test_machine_target_name"
external stub_create_file : Llvm_debuginfo.lldibuilder -> llmetadata = "test_create_file"

let with_record = {|
define void @f(i32 %x) !dbg !3 {
    #dbg_value(i32 %x, !4, !DIExpression(), !DILocation(line: 1, scope: !3))
  %sum = add i32 %x, 1
  ret void
}
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", unit: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "x", scope: !3)
|}

let () = test "accessors: each keeps a live handle, and refuses a dead one in its own name" @@ fun () ->
  let m = parse with_record in
  let c = module_context m and f = find_function "f" m in
  let sum = find_instruction "sum" f in
  let keeps_until_dead name stub handle =
    keeps name stub handle;
    fun () -> check_misuse ("llvmrs_" ^ name ^ "_val") "disposed" (fun () -> stub handle)
  in
  let refusals =
    [ keeps_until_dead "Context" same_context c;
      keeps_until_dead "Module" same_module m;
      keeps_until_dead "Type" same_type (type_of sum);
      keeps_until_dead "Value" same_value sum;
      keeps_until_dead "BasicBlock" same_block (entry_block f);
      keeps_until_dead "Metadata" same_metadata (value_as_metadata f);
      keeps_until_dead "Attribute" same_attribute (create_enum_attr c "nounwind" 0L);
      keeps_until_dead "DbgRecord" same_record (Option.get (first_dbg_record sum));
      keeps_until_dead "Use" same_use (operand_use sum 0) ]
  in
  dispose_context c;
  List.iter (fun refuses -> refuses ()) refusals

let () = test "accessors: a builder's position must exist, and null is no result" @@ fun () ->
  let { c; b; entry; _ }, _ = with_parameter () in
  check "the stub sees the position" (stub_insertion_block b = entry);
  check_misuse "llvmrs_Val_BasicBlock" "null" (fun () -> stub_insertion_block (builder c));
  delete_block entry;
  check_misuse "llvmrs_Builder_val" "deleted" (fun () -> stub_insertion_block b)

let () = test "accessors: buffers, targets and debug builders" @@ fun () ->
  let buffer = MemoryBuffer.of_string "four" and { m; _ }, _ = with_parameter () in
  let dib = Llvm_debuginfo.dibuilder m in
  check_int 4 (stub_buffer_size buffer);
  check_string "x86-64" (stub_target_name Machines.(target x86));
  check_string "aarch64" (stub_machine_target_name Machines.(machine aarch64));
  check_int 2 (stub_pointer_size (Llvm_target.DataLayout.of_string "p:16:16"));
  check_string "a.c" (Llvm_debuginfo.di_file_get_filename ~file:(stub_create_file dib));
  MemoryBuffer.dispose buffer;
  dispose_module m;
  check_misuse "llvmrs_MemoryBuffer_val" "disposed" (fun () -> stub_buffer_size buffer);
  check_misuse "llvmrs_DIBuilder_val" "disposed" (fun () -> stub_create_file dib)

let () = test "example: c_stub" @@ fun () ->
  let printed = output_of "../../examples/c_stub/c_stub.exe" [] in
  check_contains "%double = add i32 %x, %x" printed;
  check_contains "llvmrs_Value_val: this value was deleted" printed

let () = run "c_api"
