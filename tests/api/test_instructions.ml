open Llvm
open Harness
open Fixture

(* A fixture, its parameter [i32 %n], and [%sum = add i32 %n, %n]. *)
let start () =
  let t = open_function [ ("n", i32_type) ] in
  let n = param t.f 0 in
  (t, n, build_add n n "sum" t.b)

let () = test "instructions: opcodes" @@ fun () ->
  let { b; _ }, n, sum = start () in
  check "each has its own"
    (List.map instr_opcode [ sum; build_freeze n "" b; build_ret_void b; n ] = Opcode.[ Add; Freeze; Ret; Invalid ])

let () = Version.test_since 22 "instructions: an opcode that has no constructor is given as the nearest" @@ fun () ->
  let m = parse "define i64 @f(ptr %p) { %a = ptrtoaddr ptr %p to i64  ret i64 ptrtoaddr (ptr @f to i64) }" in
  let unnamed = find_instruction "a" (find_function "f" m) in
  let expression = operand (Option.get (block_terminator (instr_parent unnamed))) 0 in
  check "all say ptrtoint"
    (instr_opcode unnamed = PtrToInt && classify_value unnamed = Instruction PtrToInt
     && constexpr_opcode expression = PtrToInt);
  check "other queries still answer" (not (is_terminator unnamed) && get_branch unnamed = None)

let () = test "instructions: a clone is inserted once" @@ fun () ->
  let { b; _ }, n, sum = start () in
  let copy = instr_clone sum in
  insert_into_builder copy "copy" b;
  check_ir "%copy = add i32 %n, %n" copy;
  check_misuse "Llvm.insert_into_builder" "already" (fun () -> insert_into_builder copy "again" b);
  check_misuse "Llvm.insert_into_builder" "name" (fun () -> insert_into_builder (instr_clone (build_ret_void b)) "r" b);
  check_raises [ "Failure" ] (fun () -> instr_clone n);
  dispose_context (value_context n)

let () = test "instructions: one is moved by removing and inserting it" @@ fun () ->
  let { c; f; b; _ }, n, sum = start () in
  let product = build_mul n n "product" b and before_sum = builder_before c sum in
  remove_instruction sum;
  check_misuse "Llvm.remove_instruction" "no block" (fun () -> remove_instruction sum);
  check_misuse "Llvm.build_neg" "builder" (fun () -> build_neg n "" before_sum);
  insert_into_builder sum "moved" b;
  check "it is now last" (instructions f = [ product; sum ])

let () = test "instructions: those in no block die with the module that they use" @@ fun () ->
  let { c; m; b; _ }, n, sum = start () in
  let removed = build_mul n n "" b and nowhere = builder c in
  remove_instruction removed;
  let slot = build_alloca (i8_type c) "" b in
  let loose = [ instr_clone sum; removed; build_sub n n "" nowhere; build_ptrdiff (i8_type c) slot slot "" nowhere ] in
  dispose_module m;
  List.iter (fun i -> check_misuse "Llvm.instr_opcode" "" (fun () -> instr_opcode i)) loose;
  dispose_context c

let () = test "instruction metadata: attached, listed and detached" @@ fun () ->
  let { c; _ }, n, sum = start () in
  let kind = mdkind_id c "note" and node = mdnode c [| mdstring c "text" |] in
  check "there is none at first" (not (has_metadata sum) && metadata sum kind = None);
  set_metadata sum kind node;
  check "it reads back" (has_metadata sum && metadata sum kind = Some node);
  check "it is listed" (instr_copy_all_metadata sum = [| (kind, value_as_metadata node) |]);
  clear_metadata sum kind;
  check "it is gone" (instr_copy_all_metadata sum = [||]);
  set_metadata sum kind (mdnode c [| const_int (i32_type c) 1 |]);
  check_bool true (has_metadata sum);
  set_metadata sum kind (mdnull c);
  check_bool false (has_metadata sum);
  [ (kind, n); (kind, mdstring c "text"); (kind, mdnode c [| n |]); (mdkind_id c "dbg", node);
    (mdkind_id c "DIAssignID", node) ]
  |> List.iter (fun (kind, node) -> check_misuse "Llvm.set_metadata" "expected" (fun () -> set_metadata sum kind node));
  check_misuse "Llvm.has_metadata" "instruction" (fun () -> has_metadata n)

let some_location context =
  let m = parse ~context {|define void @f() !dbg !1 { ret void, !dbg !DILocation(line: 7, scope: !1) }
      !llvm.module.flags = !{!2}
      !llvm.dbg.cu = !{!0}
      !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
      !1 = distinct !DISubprogram(unit: !0, spFlags: DISPFlagDefinition, type: !DISubroutineType(types: !{}))
      !2 = !{i32 2, !"Debug Info Version", i32 3}|} in
  Option.get (metadata (List.hd (instructions (find_function "f" m))) (mdkind_id context "dbg"))

let () = test "debug locations: set, applied and cleared" @@ fun () ->
  let { c; b; _ }, n, sum = start () in
  let location = some_location c and location_of i = metadata i (mdkind_id c "dbg") in
  check "there is none at first" (current_debug_location b = None);
  set_current_debug_location b location;
  check "it reads back" (current_debug_location b = Some location);
  check "new instructions get it" (location_of (build_neg n "" b) = Some location && location_of sum = None);
  set_inst_debug_location b sum;
  check "an old one can too" (location_of sum = Some location);
  clear_current_debug_location b;
  check "it is cleared" (current_debug_location b = None && location_of (build_neg n "" b) = None);
  [ n; mdnode c [||] ] |> List.iter @@ fun wrong ->
  check_misuse "Llvm.set_current_debug_location" "expected" (fun () -> set_current_debug_location b wrong)

let () = test "fpmath: a builder attaches its tag to float operations" @@ fun () ->
  let { c; f; b; _ } = open_function [ ("x", float_type) ] in
  let tag = value_as_metadata (mdnode c [| const_float (float_type c) 2.5 |]) in
  let attached () = instr_copy_all_metadata (build_fdiv (param f 0) (param f 0) "" b) in
  set_default_fpmath_tag b (Some tag);
  check "the tag is attached" (attached () = [| (mdkind_id c "fpmath", Option.get (default_fpmath_tag b)) |]);
  set_default_fpmath_tag b None;
  check "it is cleared" (default_fpmath_tag b = None && attached () = [||]);
  check_misuse "Llvm.set_default_fpmath_tag" "node" (fun () ->
      set_default_fpmath_tag b (Some (value_as_metadata (mdstring c "text"))))

let () = test "flags: each is set and cleared where it applies, and refused elsewhere" @@ fun () ->
  let { c; b; _ }, n, sum = start () in
  let other = build_xor n n "" b in
  [ ("nuw", "has_nuw", has_nuw, set_nuw, sum); ("nsw", "has_nsw", has_nsw, set_nsw, build_trunc n (i8_type c) "" b);
    ("exact", "is_exact", is_exact, set_exact, build_lshr n n "" b);
    ("nneg", "has_nneg", has_nneg, set_nneg, build_zext n (i64_type c) "" b);
    ("disjoint", "is_disjoint", is_disjoint, set_disjoint, build_or n n "" b);
    ("samesign", "has_same_sign", has_same_sign, set_same_sign, build_icmp Icmp.Ult n n "" b);
    ("inbounds", "is_in_bounds", is_in_bounds, set_in_bounds, build_gep (i8_type c) (undef (pointer_type c)) [| n |] "" b) ]
  |> List.iter @@ fun (ir, reader, get, set, i) ->
  let check_set flag () =
    set flag i;
    check_bool flag (get i);
    check_bool flag (contains (string_of_llvalue i) ir)
  in
  Version.needing (if ir = "samesign" then 20 else 19) (check_set true);
  check_set false ();
  check_misuse ("Llvm." ^ reader) "xor" (fun () -> get other);
  check_raises [ "Misuse"; "xor" ] (fun () -> set true other)

let () = test "flags: fast-math flags replace those before" @@ fun () ->
  let { c; b; _ }, n, sum = start () in
  let x = build_sitofp n (double_type c) "x" b in
  let product = build_fmul x x "product" b in
  let flags =
    FastMathFlag.[ (AllowReassoc, "reassoc"); (NoNaNs, "nnan"); (NoInfs, "ninf"); (NoSignedZeros, "nsz");
                   (AllowReciprocal, "arcp"); (AllowContract, "contract"); (ApproxFunc, "afn") ]
  in
  (List.map fst flags, "fast") :: List.map (fun (flag, ir) -> ([ flag ], ir)) flags |> List.iter (fun (flags, ir) ->
      set_fast_math_flags flags product;
      check_ir (Printf.sprintf "%%product = fmul %s double %%x, %%x" ir) product;
      check ir (fast_math_flags product = flags));
  check "only float operations have them" (List.map can_use_fast_math_flags [ product; sum; n ] = [ true; false; false ]);
  check_misuse "Llvm.fast_math_flags" "floating-point" (fun () -> fast_math_flags sum);
  check_misuse "Llvm.set_fast_math_flags" "floating-point" (fun () -> set_fast_math_flags [] sum)

let () = test "flags: of getelementptr, instruction or constant" @@ fun () ->
  let { c; f; b; _ }, n, _ = start () in
  let gep = build_gep (i8_type c) f [| n |] "at" b in
  set_gep_no_wrap_flags GEPNoWrapFlag.[ NUW; InBounds ] gep;
  check_ir "%at = getelementptr inbounds nuw i8, ptr @f, i32 %n" gep;
  check "inbounds implies nusw" (gep_no_wrap_flags gep = GEPNoWrapFlag.[ InBounds; NUSW; NUW ]);
  let constant = build_in_bounds_gep (i8_type c) f [| const_int (i32_type c) 1 |] "" b in
  check "a constant is read" (is_in_bounds constant && gep_source_element_type constant == i8_type c);
  check_misuse "Llvm.set_gep_no_wrap_flags" "instruction" (fun () -> set_gep_no_wrap_flags [] constant)
