open Llvm
open Harness
open Fixture

(* A fixture, the type and the declaration of [i32 @g(ptr, ...)], and a pointer [%p]. *)
let start () =
  let t = open_function [ ("p", pointer_type) ] in
  let ty = var_arg_function_type (i32_type t.c) [| pointer_type t.c |] in
  (t, ty, declare_function "g" ty t.m, param t.f 0)

let () = test "calls: the callee, its type and the arguments read back" @@ fun () ->
  let { c; b; _ }, ty, g, p = start () in
  let call = build_call ty g [| p; const_int (i8_type c) 1 |] "r" b in
  check_ir "%r = call i32 (ptr, ...) @g(ptr %p, i8 1)" call;
  check "it calls @g at its type" (called_value call == g && called_function_type call == ty);
  check_int 2 (num_arg_operands call);
  check_ir "call void %p()" (build_call (function_type (void_type c) [||]) p [||] "" b);
  check_ir "%next = va_arg ptr %p, i8" (build_va_arg p (i8_type c) "next" b);
  check_misuse "Llvm.called_value" "call" (fun () -> called_value p);
  check_misuse "Llvm.num_arg_operands" "call" (fun () -> num_arg_operands g)

let () = test "calls: what does not suit the function type" @@ fun () ->
  let { c; f; b; _ }, ty, g, p = start () in
  let procedure = function_type (void_type c) [||] and one = const_int (i8_type c) 1 in
  let refused part ty callee args name = check_misuse "Llvm.build_call" part (fun () -> build_call ty callee args name b) in
  refused "function type" (type_of g) g [| p |] "";
  refused "at least 1 argument" ty g [||] "";
  refused "0 arguments" procedure g [| p |] "";
  refused "i8 1" ty g [| one |] "";
  refused "pointer" ty one [| p |] "";
  refused "name" procedure g [||] "result";
  check_misuse "Llvm.build_va_arg" "pointer" (fun () -> build_va_arg one (i8_type c) "" b);
  check_misuse "Llvm.build_va_arg" "void" (fun () -> build_va_arg p (void_type c) "" b);
  check_int 0 (List.length (instructions f))

let () = test "calls: conventions and tail markers" @@ fun () ->
  let { b; _ }, ty, g, p = start () in
  let call = build_call ty g [| p |] "r" b in
  check_int CallConv.c (instruction_call_conv call);
  set_instruction_call_conv CallConv.fast call;
  check_int CallConv.fast (instruction_call_conv call);
  TailCallKind.[ (Tail, "tail ", true); (NoTail, "notail ", false); (MustTail, "musttail ", true); (None, "", false) ]
  |> List.iter (fun (kind, marker, tail) ->
      set_tail_call_kind kind call;
      check_contains ("= " ^ marker ^ "call fastcc") (string_of_llvalue call);
      check marker (tail_call_kind call = kind && is_tail_call call = tail));
  set_tail_call true call;
  check "set_tail_call marks it tail" (tail_call_kind call = TailCallKind.Tail);
  [ -1; 1024 ] |> List.iter (fun conv ->
      check_misuse "Llvm.set_instruction_call_conv" "" (fun () -> set_instruction_call_conv conv call));
  check_misuse "Llvm.set_tail_call" "call" (fun () -> set_tail_call true (build_ret_void b))

let () = test "calls: attributes are added, found and removed" @@ fun () ->
  let { c; b; _ }, ty, g, p = start () in
  let call = build_call ty g [| p; p |] "r" b and kind = enum_attr_kind "noundef" in
  let noundef = create_enum_attr c "noundef" 0L and note = create_string_attr c "key" "value" in
  AttrIndex.[ Return; Param 1; Function ] |> List.iter (fun index ->
      List.iter (fun attr -> add_call_site_attr call attr index) [ noundef; note ];
      check "both are listed" (call_site_attrs call index = [| noundef; note |]);
      check "both are found"
        (enum_call_site_attr call kind index = Some noundef && string_call_site_attr call "key" index = Some note);
      remove_enum_call_site_attr call kind index;
      check "one is left" (call_site_attrs call index = [| note |] && enum_call_site_attr call kind index = None);
      remove_string_call_site_attr call "key" index;
      check "none is left" (call_site_attrs call index = [||] && string_call_site_attr call "key" index = None));
  set_instr_param_alignment call 16 (AttrIndex.Param 0);
  check_ir "%r = call i32 (ptr, ...) @g(ptr align 16 %p, ptr %p)" call;
  check_misuse "Llvm.set_instr_param_alignment" "power of two" (fun () ->
      set_instr_param_alignment call 3 (AttrIndex.Param 0));
  [ -1; 2; max_int ] |> List.iter @@ fun n ->
  check_misuse "Llvm.add_call_site_attr" "" (fun () -> add_call_site_attr call noundef (AttrIndex.Param n))

let () = test "calls: operand bundles" @@ fun () ->
  let { c; b; entry; _ }, ty, g, p = start () in
  let bundles = [| ("deopt", [| p; g |]); ("a\"b", [||]) |] in
  let call = build_call_with_operand_bundles ty g [| p |] bundles "r" b in
  check_ir {|%r = call i32 (ptr, ...) @g(ptr %p) [ "deopt"(ptr %p, ptr @g), "a\22b"() ]|} call;
  check_int 1 (num_arg_operands call);
  let invoke = build_invoke_with_operand_bundles ty g [| p |] entry entry bundles "" b in
  check "they read back" (operand_bundles call = bundles && operand_bundles invoke = bundles);
  check "a plain call has none" (operand_bundles (build_call ty g [| p |] "" b) = [||]);
  let gone = build_alloca (i8_type c) "" b in
  delete_instruction gone;
  check_misuse "Llvm.build_call_with_operand_bundles" "deleted" (fun () ->
      build_call_with_operand_bundles ty g [| p |] [| ("deopt", [| gone |]) |] "" b)

let () = test "calls: callbr" @@ fun () ->
  let { c; m; f; b; _ }, _, _, _ = start () in
  let ty = function_type (void_type c) [||] and next = append_block c "next" f and far = append_block c "far" f in
  let jump = build_callbr ty (const_inline_asm ty "" "!i" true false) next [| far |] [||] [||] "" b in
  List.iter (fun block -> ignore (build_ret_void (builder_at_end c block))) [ next; far ];
  check_valid m;
  check "its targets read back" (callbr_default_dest jump == next && callbr_indirect_dests jump = [| far |]);
  check "it is a terminator" (is_terminator jump && successors jump = [| next; far |])
