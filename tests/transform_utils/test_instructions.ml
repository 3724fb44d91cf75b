open Llvm
open Llvm_transform_utils
open Harness
open Fixture
open Scene

let () = test "set_incoming: changes one entry" @@ fun () ->
  let m, f = load diamond in
  let p = find_instruction "p" f and extra = append_block (module_context m) "extra" f in
  index_phis f;
  set_incoming 1 (int m 4, extra) p;
  check_ir "%p = phi i32 [ %a, %entry ], [ 4, %extra ]" p;
  check_refused m "set_incoming" "out of range" (fun () -> set_incoming 2 (int m 4, extra) p);
  check_refused m "set_incoming" "i32" (fun () -> set_incoming 0 (f, extra) p);
  check_kept_by_phi extra

let () = test "remove_incoming: the others keep their order" @@ fun () ->
  let m, f = load diamond in
  let p = find_instruction "p" f in
  add_incoming (int m 4, block "join" f) p;
  remove_incoming 0 p;
  check_ir "%p = phi i32 [ %d, %then ], [ 4, %join ]" p;
  List.iter (fun index -> remove_incoming index p) [ 1; 0 ];
  check_int 0 (num_operands p);
  check_refused m "remove_incoming" "out of range" (fun () -> remove_incoming 0 p)

let () = test "replace_uses_if: only the chosen uses change" @@ fun () ->
  let m, f = load diamond in
  let a = find_instruction "a" f and b = find_instruction "b" f in
  replace_uses_if (fun use -> instr_parent (user use) = block "then" f) a (param f 0);
  check_ir "%b = mul i32 %x, 2" b;
  check_ir "%d = sub i32 %b, %x" (find_instruction "d" f);
  check_ir "%p = phi i32 [ %a, %entry ], [ %d, %then ]" (find_instruction "p" f);
  check_refused m "replace_uses_if" "type" (fun () -> replace_uses_if (fun _ -> true) a f);
  check_misuse "Llvm_transform_utils.replace_uses_if" "changed" @@ fun () ->
  replace_uses_if (fun use -> set_operand (user use) 0 b; true) a (param f 0)

let () = test "replace_uses_if: constants keep the old value" @@ fun () ->
  let m, f = load "@table = global [1 x ptr] [ptr @f] declare void @g() define void @f() { call void @f() ret void }" in
  replace_uses_if (fun _ -> true) f (find_function "g" m);
  check_has "call void @g()" f;
  check_has "[ptr @f]" (find_global "table" m)

let () = test "move_instruction: a location is lost with the block, and records stay" @@ fun () ->
  let m, f =
    load @@ with_debug_info
      {|define void @f(i32 %x) !dbg !4 {
        entry: br label %next
        next:
          #dbg_value(i32 %x, !5, !DIExpression(), !6)
          %a = add i32 %x, 1, !dbg !6
          %b = add i32 %x, 2, !dbg !7
          ret void }|}
  in
  let a = find_instruction "a" f and b = find_instruction "b" f and ret = last (block "next" f) in
  let record = record_before a in
  List.iter (fun next -> move_instruction b (Before next)) [ a; b ];
  check_strings [ ""; "b"; "a"; "" ] (List.map value_name (instructions f));
  check_int 7 (line b);
  move_instruction b (Before (last (entry_block f)));
  check_int (-1) (line b);
  check "the record stayed" (dbg_records a = [| record |]);
  check_valid m;
  move_instruction a (At_end (block "next" f));
  check "it is last" (instr_succ ret = Before a);
  let other = entry_block (define_function "g" (global_value_type f) m) in
  check_refused m "move_instruction" "outside" (fun () -> move_instruction a (At_end other))
