open Llvm
open Llvm_transform_utils
open Harness
open Fixture
open Scene

let () = test "split_block: the rest moves, and phis follow" @@ fun () ->
  let m, f = load diamond in
  let d = find_instruction "d" f in
  index_phis f;
  let rest = split_block ~name:"rest" d in
  check_blocks [ "entry"; "then"; "rest"; "join" ] f;
  check "the instruction is in the new block" (instr_parent d = rest);
  check_ir "%p = phi i32 [ %a, %entry ], [ %d, %rest ]" (find_instruction "p" f);
  check_valid m;
  check_kept_by_phi rest

let () = test "split_block: phis stay" @@ fun () ->
  let m, f = load diamond in
  check_string "join.split" (block_name (split_block (find_instruction "p" f)));
  check_string "join" (block_name (instr_parent (find_instruction "p" f)));
  check_valid m

let described =
  with_debug_info
    {|define i32 @f(i32 %x) !dbg !4 {
      entry:
        %a = add i32 %x, 1, !dbg !6
        #dbg_value(i32 %a, !5, !DIExpression(), !6)
        %b = add i32 %a, 1, !dbg !7
        #dbg_value(i32 %b, !5, !DIExpression(), !7)
        ret i32 %b
      }|}

let () = test "split_block: records survive it and a merge, and the branch has a location" @@ fun () ->
  let m, f = load described in
  let b = find_instruction "b" f and before = string_of_llmodule m in
  let records = [ record_before b; record_before (last (entry_block f)) ] in
  let rest = split_block b in
  check_int 7 (line (last (entry_block f)));
  check_valid m;
  check_bool true (merge_into_predecessor rest);
  check_string before (string_of_llmodule m);
  List.iter2 (fun part record -> check_contains part (string_of_lldbgrecord record)) [ "%a"; "%b" ] records

let () = test "split_block: refusals" @@ fun () ->
  let m, f = load diamond in
  let d = find_instruction "d" f in
  check_refused m "split_block" "in no block" (fun () -> split_block (instr_clone d));
  delete_instruction (last (block "then" f));
  check_refused m "split_block" "%then has no terminator" (fun () -> split_block d);
  let m, f = load "define i32 @f() { %r = musttail call i32 @f() ret i32 %r }" in
  check_refused m "split_block" "with its ret" (fun () -> split_block (last (entry_block f)))

let () = test "split_edge: a critical edge and a plain one each get an empty block" @@ fun () ->
  let m, f = load diamond in
  index_phis f;
  let critical = split_edge ~name:"one" (entry_block f) (block "join" f) in
  let plain = split_edge ~name:"two" (block "then" f) (block "join" f) in
  check_ir "%p = phi i32 [ %a, %one ], [ %d, %two ]" (find_instruction "p" f);
  List.iter (fun block -> check "it only branches" (instr_begin block = Before (last block))) [ critical; plain ];
  check_valid m;
  check_kept_by_phi critical

let () = test "split_edge: the edges of a switch share one block" @@ fun () ->
  let m, f =
    load {|define i32 @f(i32 %x) { entry: switch i32 %x, label %join [ i32 1, label %join ]
           join: %p = phi i32 [ %x, %entry ], [ %x, %entry ] ret i32 %p }|}
  in
  let p = find_instruction "p" f in
  ignore (split_edge ~name:"edge" (entry_block f) (block "join" f));
  check_ir "%p = phi i32 [ %x, %edge ]" p;
  check_valid m

let () = test "split_edge: refusals" @@ fun () ->
  let refused (m, f) part source target =
    check_refused m "split_edge" part (fun () -> split_edge (block source f) (block target f))
  in
  let ((_, f) as scene) = load diamond in
  refused scene "no edge leads from %join to %then" "join" "then";
  remove_incoming 0 (find_instruction "p" f);
  refused scene "one entry for each edge" "entry" "join";
  let exotic =
    load {|define void @f(ptr %p) personality ptr null { entry: invoke void %p() to label %jump unwind label %pad
           jump: indirectbr ptr %p, [ label %done ]
           pad: %caught = landingpad i8 cleanup br label %done
           done: ret void }|}
  in
  refused exotic "exception pad" "entry" "pad";
  refused exotic "indirectbr" "jump" "done"

let chain =
  {|define i32 @f(i32 %x, i1 %c) {
    entry: br i1 %c, label %first, label %join
    first: br label %second
    second: %only = phi i32 [ %x, %first ] %y = add i32 %only, 1 br label %join
    join: %p = phi i32 [ 0, %entry ], [ %y, %second ] ret i32 %p }|}

let () = test "merge_into_predecessor: the block, its phis and the branch die" @@ fun () ->
  let m, f = load chain in
  let second = block "second" f and y = find_instruction "y" f in
  let doomed = [ value_of_block second; find_instruction "only" f; last (block "first" f) ] in
  check_bool true (merge_into_predecessor second);
  List.iter check_dead doomed;
  check_ir "%y = add i32 %x, 1" y;
  check_ir "%p = phi i32 [ 0, %entry ], [ %y, %first ]" (find_instruction "p" f);
  check_valid m;
  check_kept_by_phi (block "first" f)

let () = test "merge_into_predecessor: false where control forks or joins" @@ fun () ->
  let _, f = load diamond in
  iter_blocks (fun block -> check_bool false (merge_into_predecessor block)) f;
  check_blocks [ "entry"; "then"; "join" ] f

let () = test "merge_into_predecessor: IR that would be left dangling is refused" @@ fun () ->
  let m, f = load chain in
  let second = block "second" f in
  let refused_with part stray =
    check_refused m "merge_into_predecessor" part (fun () -> merge_into_predecessor second);
    delete_instruction stray
  in
  refused_with "does not lead to it" (instr_clone (find_instruction "p" f));
  refused_with "does not end a block" (instr_clone (last (block "first" f)));
  let bundles = [| ("tag", [| last (block "first" f) |]) |] and b = builder (module_context m) in
  refused_with "still used" (build_call_with_operand_bundles (global_value_type f) f (params f) bundles "" b);
  check_bool true (merge_into_predecessor second)

let () = test "blocks: the rest of the function may be unfinished" @@ fun () ->
  let m, f = load diamond in
  ignore (append_block (module_context m) "open" f);
  check_bool true (merge_into_predecessor (split_block (find_instruction "d" f)));
  ignore (split_edge ~name:"edge" (entry_block f) (block "then" f));
  check_blocks [ "entry"; "edge"; "then"; "join"; "open" ] f
