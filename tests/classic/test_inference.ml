open Harness
open Llvm
open Scene

let library = {|
  %list = type { i32, ptr }
  @counts = global [4 x i64] zeroinitializer
  declare ptr @make(ptr)
  define ptr @walk(ptr %head, ptr %mystery, i1 %go) {
  entry:
    %slot = alloca double
    %field = getelementptr %list, ptr %head, i32 0, i32 1
    %next = load ptr, ptr %field
    %count = getelementptr [4 x i64], ptr @counts, i64 0, i64 2
    %either = select i1 %go, ptr %count, ptr null
    br label %loop
  loop:
    %cursor = phi ptr [ %count, %entry ], [ %cursor, %loop ]
    %mixed = phi ptr [ %count, %entry ], [ %slot, %loop ]
    br label %loop
  }|}

let () = test "inference: from globals, functions, allocas and GEPs" @@ fun () ->
  let m = parse library in
  let walk = find_function "walk" m in
  let named name = List.find (fun i -> value_name i = name) (Array.to_list (params walk) @ instructions walk) in
  check_type "[4 x i64]*" (Option.get (lookup_global "counts" m));
  check_type "ptr (ptr, ptr, i1)*" walk;
  List.iter (fun (name, ty) -> check_type ty (named name))
    [ ("head", "%list*"); ("mystery", "ptr"); ("slot", "double*"); ("field", "ptr*"); ("next", "ptr"); ("count", "i64*");
      ("either", "i64*"); ("cursor", "i64*"); ("mixed", "ptr") ]

let () = test "inference: an unknown pointer passes for any, and raises where its pointee is needed" @@ fun () ->
  let { m; q; b; _ } = open_function () in
  Llvm_linker.link_modules' m (parse (library ^ " define ptr @same(ptr %p) { ret ptr %p }"));
  let result = build_call (find_function "same" m) [| q |] "result" b in
  check_misuse "Llvm.build_load" "ptr %result points to is not known" (fun () -> build_load result "" b);
  check_misuse "Llvm.element_type" "build_bitcast" (fun () -> element_type (type_of result));
  check_type "i32" (build_load (build_bitcast result ints "" b) "" b);
  ignore (build_ret result b);
  check_valid m

let () = test "inference: declaring a parsed function tells its pointees" @@ fun () ->
  let m = parse library in
  let make = declare_function "make" (function_type ints [| bytes |]) m in
  check "it is found again" (find_function "make" m == make);
  check_type "i8*" (param make 0)

let () = test "inference: a struct from bitcode is found by name, and can be told its pointees" @@ fun () ->
  let bitcode = Llvm_bitwriter.write_bitcode_to_memory_buffer (parse ~context:(create_context ()) library) in
  let m = Llvm_bitreader.parse_bitcode (create_context ()) bitcode in
  let list = Option.get (type_by_name m "list") in
  check_string "%list = type { i32, ptr }" (string_of_lltype list);
  struct_set_body list [| i32_type (module_context m); pointer_type list |] false;
  check_type "%list*" (List.find (fun i -> value_name i = "next") (instructions (find_function "walk" m)))

let () = test "inference: a phi that a pass made" @@ fun () ->
  let { m; f; q; b; _ } = open_function () in
  let slot = build_alloca ints "slot" b and again = append_block c "again" f in
  ignore (build_store q slot b);
  ignore (build_br again b);
  position_at_end again b;
  ignore (build_store (build_gep (build_load slot "" b) [| int 1 |] "" b) slot b);
  ignore (build_br again b);
  let passes = PassManager.create_function m in
  Llvm_scalar_opts.add_memory_to_register_promotion passes;
  check_bool true (PassManager.run_function f passes);
  check_type "i32*" (List.find (fun i -> instr_opcode i = Opcode.PHI) (instructions f))

let () = test "inference: the end of a chain longer than the stack" @@ fun () ->
  let link i = Printf.sprintf "%%v%d = getelementptr i32, ptr %%v%d, i64 1\n" (i + 1) i in
  let text = String.concat "" (List.init 100_000 link) in
  let f = find_function "f" (parse ("define ptr @f(ptr %v0) {" ^ text ^ "ret ptr %v100000 }")) in
  check_type "i32*" (operand (Option.get (block_terminator (entry_block f))) 0)
