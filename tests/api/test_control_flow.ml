open Llvm
open Harness
open Fixture

(* A fixture with an [i1 %c], an [i32 %n] and two empty blocks. *)
let start ?returns () =
  let t = open_function ?returns [ ("c", i1_type); ("n", i32_type) ] in
  let yes = append_block t.c "yes" t.f in
  (t, param t.f 0, param t.f 1, yes, append_block t.c "no" t.f)

let check_blocks want blocks = check_strings want (List.map block_name (Array.to_list blocks))

let () = test "returns: a value, nothing, or never" @@ fun () ->
  let { b; _ }, _, n, _, _ = start () in
  check_ir "ret void" (build_ret_void b);
  check_ir "ret i32 %n" (build_ret n b);
  check_ir "unreachable" (build_unreachable b)

let () = test "returns: an aggregate is packed from its fields" @@ fun () ->
  let { f; b; _ }, c, n, _, _ = start ~returns:(fun c -> struct_type c [| i1_type c; i32_type c |]) () in
  check_misuse "Llvm.build_aggregate_ret" "i1 %c" (fun () -> build_aggregate_ret [| c; c |] b);
  check_misuse "Llvm.build_aggregate_ret" "" (fun () -> build_aggregate_ret [| c; n; n |] b);
  check_int 0 (List.length (instructions f));
  check_ir "ret { i1, i32 } %mrv1" (build_aggregate_ret [| c; n |] b);
  let { b; _ }, _, _, _, _ = start () in
  check_misuse "Llvm.build_aggregate_ret" "void" (fun () -> build_aggregate_ret [||] b)

let () = test "branches: built, read and edited" @@ fun () ->
  let { b; _ }, c, n, yes, no = start () in
  let jump = build_br yes b and branch = build_cond_br c yes no b in
  check_ir "br label %yes" jump;
  check_ir "br i1 %c, label %yes, label %no" branch;
  check "only one has a condition" (is_conditional branch && condition branch == c && not (is_conditional jump));
  check "get_branch tells them apart"
    (List.map get_branch [ jump; branch; n ] = [ Some (`Unconditional yes); Some (`Conditional (c, yes, no)); None ]);
  set_condition branch (const_null (type_of c));
  set_successor branch 1 yes;
  check_ir "br i1 false, label %yes, label %yes" branch;
  check_misuse "Llvm.build_cond_br" "i1" (fun () -> build_cond_br n yes no b);
  check_misuse "Llvm.set_condition" "i1" (fun () -> set_condition branch n);
  check_misuse "Llvm.set_condition" "conditional" (fun () -> set_condition jump c);
  check_misuse "Llvm.condition" "conditional" (fun () -> condition jump);
  check_bool false (is_conditional n)

let () = test "successors: in order, and only of terminators" @@ fun () ->
  let { b; _ }, c, n, yes, no = start () in
  let sum = build_add n n "" b and branch = build_cond_br c yes no b in
  check "only the branch terminates" (List.map is_terminator [ branch; sum; n ] = [ true; false; false ]);
  check_int 2 (num_successors branch);
  check_string "no" (block_name (successor branch 1));
  check_blocks [ "yes"; "no" ] (successors branch);
  check_blocks [] (successors (build_ret_void b));
  check "the fold starts with the first" (fold_successors List.cons branch [] = [ no; yes ]);
  let seen = ref [] in
  iter_successors (fun block -> seen := block :: !seen) branch;
  check "so does the iteration" (!seen = [ no; yes ]);
  [ -1; 2; 1 lsl 32 ] |> List.iter (fun edge ->
      check_misuse "Llvm.successor" "" (fun () -> successor branch edge);
      check_misuse "Llvm.set_successor" "" (fun () -> set_successor branch edge yes));
  check_misuse "Llvm.num_successors" "terminator" (fun () -> num_successors sum);
  check_raises [ "Invalid_argument"; "Llvm.successors" ] (fun () -> successors sum);
  check_raises [ "Invalid_argument"; "Llvm.iter_successors" ] (fun () -> iter_successors ignore sum);
  check_raises [ "Invalid_argument"; "Llvm.fold_successors" ] (fun () -> fold_successors List.cons sum [])

let () = test "switches: cases are added past the hint, read and edited" @@ fun () ->
  let { b; _ }, c, n, yes, no = start () in
  let int = const_int (type_of n) and switch = build_switch n no 0 b in
  List.iter (fun k -> add_case switch (int k) yes) [ 10; 20; 30 ];
  check_string "no" (block_name (switch_default_dest switch));
  check_blocks [ "no"; "yes"; "yes"; "yes" ] (successors switch);
  set_switch_case_value switch 2 (int 25);
  check "the values read back" (List.map (switch_case_value switch) [ 1; 2; 3 ] = List.map int [ 10; 25; 30 ]);
  [ 0; 4; -1 ] |> List.iter (fun case ->
      check_misuse "Llvm.switch_case_value" "" (fun () -> switch_case_value switch case);
      check_misuse "Llvm.set_switch_case_value" "" (fun () -> set_switch_case_value switch case (int 1)));
  check_misuse "Llvm.add_case" "constant integer" (fun () -> add_case switch n yes);
  check_misuse "Llvm.add_case" "i1 false" (fun () -> add_case switch (const_null (type_of c)) yes);
  check_misuse "Llvm.add_case" "switch" (fun () -> add_case (build_br yes b) (int 1) yes);
  check_misuse "Llvm.build_switch" "integer" (fun () -> build_switch (value_of_block yes) no 0 b);
  check_misuse "Llvm.build_switch" "-1" (fun () -> build_switch n no (-1) b);
  check_int 1 (num_successors (build_switch n no max_int b))

let () = test "indirect branches: destinations are added" @@ fun () ->
  let { f; b; _ }, _, n, yes, no = start () in
  let jump = build_indirect_br (block_address f yes) max_int b in
  List.iter (add_destination jump) [ yes; no ];
  check_ir "indirectbr ptr blockaddress(@f, %yes), [label %yes, label %no]" jump;
  check_misuse "Llvm.build_indirect_br" "pointer" (fun () -> build_indirect_br n 1 b);
  check_misuse "Llvm.add_destination" "indirectbr" (fun () -> add_destination (build_br yes b) no)

let () = test "phis: built whole or filled later" @@ fun () ->
  let { c = context; f; b; _ }, c, n, yes, no = start () in
  check_misuse "Llvm.build_phi" "empty" (fun () -> build_phi [] "" b);
  check_misuse "Llvm.build_phi" "i1 %c" (fun () -> build_phi [ (n, yes); (c, no) ] "" b);
  check_misuse "Llvm.build_empty_phi" "void" (fun () -> build_empty_phi (void_type context) "" b);
  check_int 0 (List.length (instructions f));
  check_ir "%a = phi i32 [ %n, %yes ], [ %n, %no ]" (build_phi [ (n, yes); (n, no) ] "a" b);
  let phi = build_empty_phi (type_of n) "b" b in
  check "it starts empty" (incoming phi = []);
  List.iter (fun edge -> add_incoming edge phi) [ (n, yes); (phi, no) ];
  check_misuse "Llvm.add_incoming" "i1 %c" (fun () -> add_incoming (c, no) phi);
  check "edges keep their order" (incoming phi = [ (n, yes); (phi, no) ]);
  check_misuse "Llvm.incoming" "phi" (fun () -> incoming n)

let () = test "select: on one condition, or one for each lane" @@ fun () ->
  let { b; _ }, c, n, yes, _ = start () in
  let lanes count v = undef (vector_type (type_of v) count) in
  check_ir "%r = select i1 %c, i32 %n, i32 %n" (build_select c n n "r" b);
  List.iter (fun c -> check_type "<2 x i32>" (type_of (build_select c (lanes 2 n) (lanes 2 n) "" b))) [ c; lanes 2 c ];
  [ (c, n, c); (n, n, n); (lanes 2 c, n, n); (lanes 3 c, lanes 2 n, lanes 2 n); (c, value_of_block yes, value_of_block yes) ]
  |> List.iter @@ fun (c, x, y) -> check_misuse "Llvm.build_select" "" (fun () -> build_select c x y "" b)

let () = test "exceptions: invoke, landingpad and resume" @@ fun () ->
  let { c; m; f; b; _ }, flag, n, yes, no = start () in
  let ty = function_type (void_type c) [||] and null = const_null (pointer_type c) in
  let callee = declare_function "callee" ty m in
  let invoke = build_invoke ty callee [||] no yes "" b in
  set_normal_dest invoke yes;
  set_unwind_dest invoke no;
  check_blocks [ "yes"; "no" ] [| get_normal_dest invoke; get_unwind_dest invoke |];
  position_at_end no b;
  check_misuse "Llvm.build_landingpad" "constant" (fun () -> build_landingpad (i32_type c) n 0 "" b);
  check_misuse "Llvm.build_landingpad" "void" (fun () -> build_landingpad (void_type c) callee 0 "" b);
  let pad = build_landingpad (i32_type c) callee max_int "pad" b in
  check_contains "personality ptr @callee" (string_of_llvalue f);
  check_bool false (is_cleanup pad);
  set_cleanup pad true;
  check_bool true (is_cleanup pad);
  add_clause pad null;
  check "the clause reads back" (landingpad_clauses pad = [| null |]);
  check_contains "catch ptr null" (string_of_llvalue pad);
  check_ir "resume i32 %pad" (build_resume pad b);
  ignore (build_ret_void (builder_at_end c yes));
  check_valid m;
  check_misuse "Llvm.add_clause" "constant" (fun () -> add_clause pad flag);
  check_misuse "Llvm.set_cleanup" "landingpad" (fun () -> set_cleanup invoke true);
  check_misuse "Llvm.get_normal_dest" "invoke" (fun () -> get_normal_dest pad);
  check_misuse "Llvm.build_invoke" "argument" (fun () -> build_invoke ty callee [| n |] yes no "" b)

let () = test "exceptions: funclets" @@ fun () ->
  let m = parse {|declare void @g()
      define void @f() personality ptr @g {
        invoke void @g() to label %out unwind label %clean
      out: ret void
      clean: unreachable }|} in
  let c = module_context m and f = find_function "f" m in
  let out = (basic_blocks f).(1) and clean = (basic_blocks f).(2) in
  let dispatch = append_block c "dispatch" f and handler = append_block c "handler" f in
  delete_instruction (Option.get (block_terminator clean));
  let at = builder_at_end c and one = const_int (i32_type c) 1 in
  let cleanup = build_cleanuppad None [||] "cleanup" (at clean) in
  let leave = build_cleanupret cleanup (Some dispatch) (at clean) in
  let switch = build_catchswitch None None 0 "switch" (at dispatch) in
  add_handler switch handler;
  let catch = build_catchpad switch [| one |] "catch" (at handler) in
  check_ir "catchret from %catch to label %out" (build_catchret catch out (at handler));
  check_ir "%cleanup = cleanuppad within none []" cleanup;
  check_ir "cleanupret from %cleanup unwind label %dispatch" leave;
  check_ir "%switch = catchswitch within none [label %handler] unwind to caller" switch;
  check_ir "%catch = catchpad within %switch [i32 1]" catch;
  check_valid m;
  check_blocks [ "handler" ] (catchswitch_handlers switch);
  check_blocks [ "dispatch" ] (successors leave);
  check_int 1 (num_arg_operands catch);
  check "only the switch unwinds to the caller" (unwinds_to_caller switch && not (unwinds_to_caller leave));
  check_misuse "Llvm.get_unwind_dest" "caller" (fun () -> get_unwind_dest switch);
  check_misuse "Llvm.set_unwind_dest" "caller" (fun () -> set_unwind_dest switch out);
  let inner = build_catchswitch (Some cleanup) (Some clean) 1 "inner" (at out) in
  check_ir "%inner = catchswitch within %cleanup [] unwind label %clean" inner;
  set_parent_catchswitch catch inner;
  check "the pad moved" (parent_catchswitch catch == inner);
  check_misuse "Llvm.build_catchpad" "catchswitch" (fun () -> build_catchpad cleanup [||] "" (at out));
  check_misuse "Llvm.build_cleanuppad" "pad" (fun () -> build_cleanuppad (Some one) [||] "" (at out));
  check_misuse "Llvm.build_catchret" "catchpad" (fun () -> build_catchret cleanup out (at out));
  check_misuse "Llvm.build_cleanupret" "cleanuppad" (fun () -> build_cleanupret catch None (at out));
  set_operand catch 1 (undef (token_type c));
  check_misuse "Llvm.parent_catchswitch" "catchswitch" (fun () -> parent_catchswitch catch)
