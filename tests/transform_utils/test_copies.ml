open Llvm
open Llvm_transform_utils
open Harness
open Fixture
open Scene

let () = test "clone_function: a copy under a free name" @@ fun () ->
  let m, f = load diamond in
  check_string "f.1" (value_name (clone_function f));
  let copy = clone_function ~name:"copy" f in
  check_string "copy" (value_name copy);
  check_strings (List.map string_of_llvalue (instructions f)) (List.map string_of_llvalue (instructions copy));
  check_refused m "clone_function" "intrinsic" (fun () -> clone_function ~name:"llvm.trap" f);
  check_valid m

let () = test "clone_function: the map fixes parameters and swaps globals" @@ fun () ->
  let m, f =
    load "declare i32 @g(i32, i32) define i32 @f(i32 %x, i32 %y) { %r = call i32 @f(i32 %x, i32 %y) ret i32 %r }"
  in
  let copy = clone_function ~map:[ (param f 0, int m 7); (f, find_function "g" m) ] f in
  check_type "i32 (i32)" (global_value_type copy);
  check_ir "%r = call i32 @g(i32 7, i32 %y)" (find_instruction "r" copy);
  let refused part pair = check_refused m "clone_function" part (fun () -> clone_function ~map:[ pair ] f) in
  refused "differ in type" (param f 0, f);
  refused "a constant" (param f 0, param f 1);
  refused "no parameter" (find_instruction "r" f, int m 0);
  refused "another module" (f, find_function "f" (parse ~context:(module_context m) diamond))

let calling =
  with_debug_info
    {|define i32 @g(i32 %x) !dbg !8 {
        %twice = add i32 %x, %x, !dbg !10
        #dbg_value(i32 %twice, !9, !DIExpression(), !10)
        ret i32 %twice
      }
      define i32 @f(i32 %x) !dbg !4 {
        #dbg_value(i32 %x, !5, !DIExpression(), !6)
        %r = call i32 @g(i32 %x), !dbg !7
        ret i32 %r
      }|}

let () = test "clone_function: the copy has its own subprogram" @@ fun () ->
  let m, f = load calling in
  let copy = clone_function ~name:"copy" f in
  check "they differ" (Llvm_debuginfo.get_subprogram copy <> Llvm_debuginfo.get_subprogram f);
  List.iter (fun name -> check_contains (Printf.sprintf "linkageName: %S" name) (string_of_llmodule m)) [ "f"; "copy" ];
  check_valid m

let () = test "clone_function: an invalid function is refused, whatever the switch says" @@ fun () ->
  let { c; m; f; _ } = open_function [] in
  set_type_checks false c;
  check_refused m "clone_function" "terminator" (fun () -> clone_function f);
  Strays.each (fun m -> check_refused m "clone_function" "outside" (fun () -> clone_function (find_function "f" m)))

let inline call = Result.iter_error (fail "not inlined: %s") (inline_call call)

let () = test "inline_call: the call dies, and locations say where it was" @@ fun () ->
  let m, f = load calling in
  let call = find_instruction "r" f and ret = last (entry_block f) in
  let record = record_before call in
  inline call;
  check_dead call;
  check_ir "ret i32 %twice.i" ret;
  let location = Option.get (location (find_instruction "twice.i" f)) in
  let site = Option.get (Llvm_debuginfo.di_location_get_inlined_at ~location) in
  check_int 7 (Llvm_debuginfo.di_location_get_line ~location:site);
  check_contains "i32 %x" (string_of_lldbgrecord record);
  check_valid m

let forking =
  {|declare void @effect()
    define i32 @g(i1 %c) personality ptr null {
      entry: invoke void @effect() to label %fork unwind label %clean
      clean: %thrown = landingpad i8 cleanup resume i8 %thrown
      fork: br i1 %c, label %yes, label %no
      yes: ret i32 1
      no: ret i32 2 }|}

let () = test "inline_call: new phis keep their blocks" @@ fun () ->
  let m, f = load (forking ^ "define i32 @f(i1 %c) { %r = call i32 @g(i1 %c) ret i32 %r }") in
  index_phis f;
  inline (find_instruction "r" f);
  check_has "phi i32 [ 1, %yes.i ], [ 2, %no.i ]" f;
  check_valid m;
  check_kept_by_phi (block "yes.i" f)

let () = test "inline_call: an invoke, whose landing pad loses its phi" @@ fun () ->
  let m, f =
    load (forking ^ {|define i32 @f(i1 %c) personality ptr null {
      entry: %r = invoke i32 @g(i1 %c) to label %join unwind label %pad
      pad: %code = phi i32 [ 9, %entry ] %caught = landingpad i8 cleanup br label %join
      join: %p = phi i32 [ %r, %entry ], [ %code, %pad ] ret i32 %p }|})
  in
  let code = find_instruction "code" f in
  index_phis f;
  inline (find_instruction "r" f);
  check_dead code;
  check_valid m;
  check_kept_by_phi (block "pad.body" f)

let () = test "inline_call: musttail, where the caller's ret dies too" @@ fun () ->
  let m, f =
    load {|declare i32 @h(i1)
           define i32 @g(i1 %c) { br label %next next: %t = musttail call i32 @h(i1 %c) ret i32 %t }
           define i32 @f(i1 %c) { %r = musttail call i32 @g(i1 %c) ret i32 %r }|}
  in
  let ret = last (entry_block f) in
  inline (find_instruction "r" f);
  check_dead ret;
  check_has "musttail call i32 @h" f;
  check_valid m

let () = test "inline_call: a recursive call is unrolled once" @@ fun () ->
  let m, f = load "define i32 @f(i32 %x) { %y = mul i32 %x, %x %r = call i32 @f(i32 %y) ret i32 %r }" in
  inline (find_instruction "r" f);
  check_has "call i32 @f(i32 %y.i)" f;
  check_valid m

let () = test "inline_call: says why it did nothing" @@ fun () ->
  let declined part callees call =
    let m, f = load (Printf.sprintf "%s define void @f(ptr %%p) gc \"ocaml\" { call %s ret void }" callees call) in
    let before = string_of_llmodule m in
    check_contains part (Result.get_error (inline_call (List.hd (instructions f))));
    check_string before (string_of_llmodule m)
  in
  declined "indirect" "" "void %p()";
  declined "no body" "declare void @g()" "void @g()";
  declined "not the callee's" "define void @g() { ret void }" "void @g(i32 1)";
  declined "va_start" "define void @g(ptr %l, ...) { call void @llvm.va_start(ptr %l) ret void }"
    "void (ptr, ...) @g(ptr %p)";
  declined "indirect branch" "define void @g(ptr %l) { indirectbr ptr %l, [] }" "void @g(ptr %p)";
  declined "GC" "define void @g() gc \"erlang\" { ret void }" "void @g()"

let () = test "inline_call: refusals" @@ fun () ->
  let refused part spoil =
    let m, f = load calling in
    let call = find_instruction "r" f in
    spoil m call;
    check_refused m "inline_call" part (fun () -> inline_call call)
  in
  refused "needs a debug location" (fun _ call -> Llvm_debuginfo.instr_set_debug_loc call None);
  refused "no terminator" (fun _ call -> delete_instruction (last (instr_parent call)));
  refused "invalid" (fun m _ -> delete_instruction (last (entry_block (find_function "g" m))));
  refused "outside" (fun m call -> set_operand call 0 (build_freeze (int m 0) "" (builder (module_context m))));
  refused "in no block" (fun _ call -> remove_instruction call)

let () = test "inline_call: a callee is verified again after an edit" @@ fun () ->
  let m, f = load "define void @g() { ret void } define void @f() { call void @g() call void @g() ret void }" in
  inline (List.hd (instructions f));
  delete_instruction (last (entry_block (find_function "g" m)));
  check_refused m "inline_call" "invalid" (fun () -> inline_call (List.hd (instructions f)))

(* The lists are as long as the module, so reading them for each function would take quadratic time. *)
let () = test "an edit of one function does not read the lists of its compile unit" @@ fun () ->
  let m, f = load {|
    define void @f() !dbg !3 { %slot = alloca i32 ret void }
    define void @caller() { call void @f() ret void }
    !llvm.module.flags = !{!0}
    !llvm.dbg.cu = !{!1}
    !list = !{!2}
    !0 = !{i32 2, !"Debug Info Version", i32 3}
    !1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !DIFile(filename: "a", directory: ""), retainedTypes: !2)
    !2 = distinct !{!DIBasicType(name: "retained")}
    !3 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: !{}), unit: !1, spFlags: DISPFlagDefinition)|}
  in
  let list = (get_named_metadata m "list").(0) and retained = operand (get_named_metadata m "list").(0) 0 in
  replace_mdnode_operand_with list 0 (value_as_metadata (mdstring (module_context m) "no type"));
  check "the verifier would see it" (not (Llvm_analysis.verify_function f));
  promote_allocas [ find_instruction "slot" f ];
  check_int 1 (List.length (instructions (clone_function f)));
  inline (List.hd (instructions (find_function "caller" m)));
  check "the list is back" (not (Llvm_analysis.verify_function f));
  replace_mdnode_operand_with list 0 (value_as_metadata retained);
  check_valid m
