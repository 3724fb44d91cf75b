open Harness
open Llvm
open Scene

let () = test "values: casts of pointers add no instruction" @@ fun () ->
  let { f; p; b; _ } = open_function () in
  let there = build_bitcast p ints "there" b in
  ignore (build_store (int 1) there b);
  ignore (build_ret (build_pointercast there bytes "back" b) b);
  check_strings [ "store i32 1, ptr %p, align 4"; "ret ptr %p" ]
    (List.map (fun i -> String.trim (string_of_llvalue i)) (instructions f))

let () = test "values: one modern value twice among the operands keeps both types" @@ fun () ->
  let { f; p; b; _ } = open_function () in
  let call = build_call f [| p; build_bitcast p ints "" b |] "" b in
  check_type "i8*" (operand call 0);
  check_type "i32*" (operand (instr_clone call) 1)

let () = test "values: a call that returns nothing drops its name" @@ fun () ->
  let { m; b; _ } = open_function () in
  check_string "" (value_name (build_call (declare_function "g" (function_type void [||]) m) [||] "result" b))

let () = test "values: the size of a struct can be taken before its body is set" @@ fun () ->
  let late = named_struct_type c "late" and m = create_module c "test" in
  ignore (define_global "size" (size_of late) m);
  struct_set_body late [| bytes |] false;
  check_valid m

let () = test "values: intrinsics get today's names" @@ fun () ->
  let { m; p; b; _ } = open_function () in
  let i1 = i1_type c and old = "llvm.memcpy.p0i8.p0i8.i64" in
  let memcpy = declare_function old (function_type void [| bytes; bytes; i64; i1 |]) m in
  ignore (build_call memcpy [| p; p; const_int i64 1; const_int i1 0 |] "" b);
  ignore (build_ret (build_call (declare_function "llvm.stacksave" (function_type bytes [||]) m) [||] "" b) b);
  check_string "llvm.memcpy.p0.p0.i64" (value_name memcpy);
  ignore (declare_function "llvm.eh.typeid.for" (function_type i32 [| bytes |]) m);
  check_contains "@llvm.eh.typeid.for.p0(" (string_of_llmodule m);
  check "the old name finds it" (find_function old m == memcpy);
  check_string "llvm.pow.f64" (value_name (declare_function "llvm.pow.f64" (function_type void [||]) m));
  delete_function (find_function "llvm.pow.f64" m);
  check_valid m

let () = test "values: types and identities outlast many deletions" @@ fun () ->
  let { p; b; _ } = open_function () in
  let slot = build_alloca ints "slot" b and cast = build_bitcast p ints "" b in
  let store = build_store cast slot b in
  for _ = 1 to 20_000 do delete_instruction (build_alloca bytes "" b) done;
  check "the cast is the same" (operand store 0 == cast);
  check "the slot is the same" (operand store 1 == slot)

let () = test "values: the null metadata operand" @@ fun () ->
  check "it comes back" (get_mdnode_operands (mdnode c [| mdnull c; int 1 |]) = [| mdnull c; int 1 |])

let () = test "values: dump_type writes the old syntax" @@ fun () ->
  check_string "i8**" (stderr_of (fun () -> dump_type (pointer_type bytes)))

let () = test "values: LLVM 15's functions are told the pointee" @@ fun () ->
  let { m; f; p; q; b } = open_function () in
  let pair = struct_type c [| i8; ints |] and signature = function_type ints [||] and block = entry_block f in
  check_type "i64" (build_load2 i64 p "" b);
  check_type "i64*" (build_gep2 i64 p [| int 1 |] "" b);
  check_type "i8*" (build_in_bounds_gep2 pair q [| int 1; int 0 |] "" b);
  check_type "i32**" (build_struct_gep2 pair p 1 "" b);
  check_type "i64" (build_ptrdiff2 i32 p q "" b);
  check_type "i32*" (build_call2 signature p [||] "" b);
  check_type "i32*" (build_invoke2 signature p [||] block block "" b);
  check_type "i32*" (const_gep2 i32 f [| int 1 |]);
  check_type "i32* ()*" (add_alias2 m signature 0 f "alias")

let () = test "values: conversions to the modern interface and back" @@ fun () ->
  let open Llvm_convert in
  let { q; b; _ } = open_function () in
  check "the value comes back" (of_modern_value (to_modern_value q) == q);
  check_string "ptr" (Llvm_modern.string_of_lltype (to_modern_type ints));
  check "a type with no pointer comes back" (of_modern_type (to_modern_type i32) == i32);
  let loaded = Llvm_modern.build_load (Llvm_modern.pointer_type c) (to_modern_value q) "" b in
  check_type "ptr" (of_modern_value loaded);
  check_type "i8*" (of_modern_value ~ty:bytes loaded);
  check_misuse "Llvm_convert.of_modern_value" "i32" (fun () -> of_modern_value ~ty:i32 loaded)

let () = test "values: debug information" @@ fun () ->
  let open Llvm_debuginfo in
  let { m; f; p; q; b } = open_function () in
  let builder = dibuilder m and flags = diflags_get DIFlag.Zero in
  let file = dibuild_create_file builder ~filename:"a.mc" ~directory:"." in
  let ty = dibuild_create_subroutine_type builder ~file ~param_types:[||] flags in
  let scope =
    dibuild_create_function builder ~scope:file ~name:"f" ~linkage_name:"f" ~file ~line_no:1 ~ty ~is_local_to_unit:false
      ~is_definition:true ~scope_line:1 ~flags ~is_optimized:false
  in
  set_subprogram f scope;
  check "the function has its subprogram" (get_subprogram f = Some scope);
  let location = Some (dibuild_create_debug_location c ~line:2 ~column:3 ~scope) and load = build_load p "" b in
  instr_set_debug_loc load location;
  instr_set_debug_loc (build_bitcast p ints "" b) location;
  check "the load has its location" (instr_get_debug_loc load = location);
  let var_info =
    dibuild_create_auto_variable builder ~scope ~name:"v" ~file ~line:2 ~ty ~always_preserve:false flags ~align_in_bits:0
  and expr = dibuild_expression builder [||] and location = Option.get location in
  ignore (dibuild_insert_declare_before builder ~storage:p ~var_info ~expr ~location ~instr:load);
  ignore (dibuild_insert_declare_at_end builder ~storage:q ~var_info ~expr ~location ~block:(entry_block f));
  ignore (build_ret p b);
  List.iter (fun name -> check_contains ("#dbg_declare(ptr %" ^ name) (string_of_llvalue f)) [ "p"; "q" ];
  let member =
    dibuild_create_static_member_type builder ~scope:file ~name:"n" ~file ~line_number:1 ~ty flags ~const_val:(int 1)
      ~align_in_bits:0
  in
  check "the kinds are LLVM 14's"
    (List.map get_metadata_kind [ file; member; dibuild_create_object_pointer_type builder ty ]
     = MetadataKind.[ DIFileMetadataKind; DIDerivedTypeMetadataKind; DISubroutineTypeMetadataKind ])

let () = test "values: LLVM 15's pointers forget their pointee" @@ fun () ->
  let open! Llvm_15.Llvm in
  let i32 = i32_type c and m = create_module c "test" in
  check "all are one type" (pointer_type i32 = pointer_type (i8_type c));
  check_string "ptr addrspace(2)" (string_of_lltype (qualified_pointer_type i32 2));
  let f = define_function "f" (function_type i32 [| pointer_type (i8_type c) |]) m in
  let load = build_load2 i32 (param f 0) "n" (builder_at_end c (entry_block f)) in
  check_contains "%n = load i32, ptr %0" (string_of_llvalue load)

let () = test "values: the element of a type that has none is no array, struct or pointer" @@ fun () ->
  [ i32; i1_type c; double_type c; void; label_type c; struct_type c [| array_type i8 1 |]; element_type i8 ]
  |> List.iter (fun ty -> check_string "void" (string_of_lltype (element_type ty)))

let () = test "values: LLVM 15's opaque pointers" @@ fun () ->
  let c = create_context () in
  let pointers () = List.map string_of_lltype [ pointer_type (i8_type c); qualified_pointer_type (i8_type c) 1 ] in
  let opaque = [ "ptr"; "ptr addrspace(1)" ] in
  check_strings opaque (List.map string_of_lltype [ pointer_type2 c; qualified_pointer_type2 c 1 ]);
  set_opaque_pointers c true;
  check_strings opaque (pointers ());
  set_opaque_pointers c false;
  check_strings [ "i8*"; "i8 addrspace(1)*" ] (pointers ());
  let open Llvm_15.Llvm in
  set_opaque_pointers c true;
  check_strings opaque (List.map string_of_lltype [ pointer_type2 c; qualified_pointer_type2 c 1 ]);
  dispose_context c;
  check_misuse "Llvm.set_opaque_pointers" "disposed" (fun () -> set_opaque_pointers c true)
