open Llvm
open Llvm_transform_utils
open Harness
open Fixture
open Scene

let stranded =
  with_debug_info
    {|define i32 @f(i32 %x) !dbg !4 {
      entry:
        #dbg_value(i32 %x, !5, !DIExpression(), !6)
        br label %join
      lost:
        %y = add i32 %x, 1
        #dbg_value(i32 %y, !5, !DIExpression(), !7)
        br i1 true, label %lost, label %join
      join:
        %p = phi i32 [ %x, %entry ], [ %y, %lost ]
        ret i32 %p
      }|}

let () = test "remove_unreachable_blocks: they die with their records, finished or not" @@ fun () ->
  let m, f = load stranded in
  let lost = block "lost" f and p = find_instruction "p" f in
  let unfinished = append_block (module_context m) "open" f in
  let doomed = [ value_of_block lost; value_of_block unfinished; find_instruction "y" f ] in
  let kept = record_before (last (entry_block f)) and record = record_before (last lost) in
  check_bool true (remove_unreachable_blocks f);
  List.iter check_dead doomed;
  check_dead_record record;
  check_contains "%x" (string_of_lldbgrecord kept);
  check_ir "%p = phi i32 [ %x, %entry ]" p;
  check_bool false (remove_unreachable_blocks f);
  check_valid m

let () = test "remove_unreachable_blocks: refusals" @@ fun () ->
  let refused part spoil =
    let m, f = load stranded in
    spoil f;
    check_refused m "remove_unreachable_blocks" part (fun () -> remove_unreachable_blocks f)
  in
  refused "still used by ret" (fun f -> set_operand (last (block "join" f)) 0 (find_instruction "y" f));
  refused "one entry for each edge" (fun f -> remove_incoming 1 (find_instruction "p" f));
  refused "one entry for each edge" (fun f -> set_successor (last (block "lost" f)) 1 (block "lost" f));
  refused "no terminator" (fun f -> delete_instruction (last (block "join" f)));
  refused "in no function" (fun f -> ignore (instr_clone (last (block "lost" f))))

let wasteful =
  with_debug_info
    {|declare i32 @effect()
      define void @f(i32 %x) !dbg !4 {
        %called = call i32 @effect()
        %a = add i32 %x, 5
        #dbg_value(i32 %a, !5, !DIExpression(), !6)
        %b = mul i32 %a, %a
        %c = sub i32 %b, %called
        %other = xor i32 %x, 1
        ret void
      }|}

let () = test "delete_if_dead: operands follow, and records are rewritten" @@ fun () ->
  let m, f = load wasteful in
  let named name = find_instruction name f in
  let doomed = List.map named [ "a"; "b"; "c" ] and record = record_before (named "b") in
  check_bool false (delete_if_dead (named "b"));
  check_bool true (delete_if_dead (named "c"));
  List.iter check_dead doomed;
  check_bool false (delete_if_dead (named "called"));
  check_strings [ "called"; "other"; "" ] (List.map value_name (instructions f));
  check_contains "DW_OP_plus_uconst, 5" (string_of_lldbgrecord record);
  check_valid m

let () = test "delete_dead_instructions: only effects stay, and loose operands" @@ fun () ->
  let _, f = load wasteful in
  let other = find_instruction "other" f in
  let loose = instr_clone other in
  set_operand other 0 loose;
  check_bool true (delete_dead_instructions f);
  check_strings [ "called"; "" ] (List.map value_name (instructions f));
  check "the loose one lives" (instr_opcode loose = Xor);
  check_bool false (delete_dead_instructions f)

let () = test "delete_function_body: a declaration remains" @@ fun () ->
  let m, f = load stranded in
  let x = param f 0 and y = find_instruction "y" f and record = record_before (last (entry_block f)) in
  set_linkage Link_once_odr f;
  set_global_comdat (Some "f") f;
  let loose = instr_clone y in
  check_refused m "delete_function_body" "still used" (fun () -> delete_function_body f);
  delete_instruction loose;
  delete_function_body f;
  check_ir "declare i32 @f(i32)" f;
  check_dead y;
  check_dead_record record;
  check "the parameter lives" (param_parent x = f);
  check_valid m

let () = test "delete_if_dead: an intrinsic that is called with the wrong type stays" @@ fun () ->
  let m, f = load "declare i32 @llvm.ctpop.i32(i32) define void @f() { %r = call i8 @f() ret void }" in
  let call = find_instruction "r" f in
  set_operand call 0 (find_function "llvm.ctpop.i32" m);
  check_bool false (delete_if_dead call)
