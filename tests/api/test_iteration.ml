open Llvm
open Harness
open Fixture

let sample () = parse {|
@a = global i32 0
@b = global i32 0
define void @f(i32 %a, i32 %b) {
first:
  ret void
second:
  ret void
}
define void @g() {
  %a = alloca i32
  %b = alloca i32
  ret void
}|}

(* Every form of walk over [parent] gives [names]. *)
let check_walks names name parent (first, succ, last, pred) (iter, rev_iter, fold_left, fold_right) =
  let rec forwards = function
    | At_end p -> check "the end is the parent's" (p == parent); []
    | Before x -> name x :: forwards (succ x)
  and backwards = function
    | At_start p -> check "the start is the parent's" (p == parent); []
    | After x -> name x :: backwards (pred x)
  in
  let last_first iter =
    let seen = ref [] in
    iter (fun x -> seen := name x :: !seen) parent;
    !seen
  in
  List.iter (check_strings names)
    [ forwards (first parent); last_first rev_iter; fold_right (fun x all -> name x :: all) parent [] ];
  List.iter (check_strings (List.rev names))
    [ backwards (last parent); last_first iter; fold_left (fun all x -> name x :: all) [] parent ]

let () = test "iteration: globals" @@ fun () ->
  check_walks [ "a"; "b" ] value_name (sample ()) (global_begin, global_succ, global_end, global_pred)
    (iter_globals, rev_iter_globals, fold_left_globals, fold_right_globals)

let () = test "iteration: functions" @@ fun () ->
  check_walks [ "f"; "g" ] value_name (sample ()) (function_begin, function_succ, function_end, function_pred)
    (iter_functions, rev_iter_functions, fold_left_functions, fold_right_functions)

let () = test "iteration: parameters" @@ fun () ->
  List.iter (fun (name, names) ->
      check_walks names value_name (find_function name (sample ())) (param_begin, param_succ, param_end, param_pred)
        (iter_params, rev_iter_params, fold_left_params, fold_right_params))
    [ "f", [ "a"; "b" ]; "g", [] ]

let () = test "iteration: blocks" @@ fun () ->
  check_walks [ "first"; "second" ] block_name (find_function "f" (sample ()))
    (block_begin, block_succ, block_end, block_pred) (iter_blocks, rev_iter_blocks, fold_left_blocks, fold_right_blocks)

let () = test "iteration: instructions" @@ fun () ->
  List.iter (fun (block, names) ->
      check_walks names value_name block (instr_begin, instr_succ, instr_end, instr_pred)
        (iter_instrs, rev_iter_instrs, fold_left_instrs, fold_right_instrs))
    [ entry_block (find_function "g" (sample ())), [ "a"; "b"; "" ]; (open_function []).entry, [] ]

let () = test "iteration: a mistake names the loop, and the body's own keeps its name" @@ fun () ->
  let entry = entry_block (find_function "g" (sample ())) in
  check_misuse "Llvm.params" "expected a function" (fun () -> iter_instrs (fun i -> ignore (params i)) entry);
  check_misuse "Llvm.iter_instrs" "deleted" (fun () -> iter_instrs delete_instruction entry);
  check_misuse "Llvm.block_begin" "expected a function" (fun () -> block_begin (value_of_block entry))

let () = test "iteration: a left fold, and the right fold of blocks, may delete as it goes" @@ fun () ->
  let m = sample () in
  let deleting delete () = delete and g = find_function "g" m in
  fold_left_instrs (deleting delete_instruction) () (entry_block g);
  fold_left_blocks (deleting delete_block) () g;
  fold_right_blocks (fun block () -> delete_block block) (find_function "f" m) ();
  check "no body is left" (fold_left_functions (fun all f -> all && is_declaration f) true m);
  fold_left_functions (deleting delete_function) () m;
  fold_left_globals (deleting delete_global) () m;
  check "nothing is left" (function_begin m = At_end m && global_begin m = At_end m)

let () = test "iteration: iter visits what is inserted next, and fold_left does not" @@ fun () ->
  let visited loop =
    let m = parse "@a = global i8 0" and seen = ref [] in
    loop (fun g -> seen := value_name g :: !seen; ignore (declare_global (type_of g) "added" m)) m;
    List.rev !seen
  in
  check_strings [ "a"; "added" ] (visited iter_globals);
  check_strings [ "a" ] (visited (fun f -> fold_left_globals (fun () -> f) ()))

let () = test "iteration: a left fold of uses may redirect them, or delete their users" @@ fun () ->
  let { f; b; entry; _ } = open_function [ "x", i32_type; "y", i32_type ] in
  List.iter (fun name -> ignore (build_freeze (param f 0) name b)) [ "a"; "b"; "c" ];
  fold_left_uses (fun () use -> set_operand (user use) 0 (param f 1)) () (param f 0);
  check_int 3 (fold_left_uses (fun count use -> delete_instruction (user use); count + 1) 0 (param f 1));
  check "the block is empty" (instr_begin entry = At_end entry)

let () = test "iteration: parameters by index, and parents" @@ fun () ->
  let m = sample () in
  let f = find_function "f" m in
  check "they are in order" (params f = [| param f 0; param f 1 |]);
  check "a parameter knows its function" (param_parent (param f 1) == f);
  check "a function knows its module" (global_parent f == m);
  check "an instruction knows its block" (instr_parent (List.hd (instructions f)) == entry_block f);
  check_misuse "Llvm.param" "2 parameters" (fun () -> param f 2)
