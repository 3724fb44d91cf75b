(* Iteration in each of its forms, and what it sees of edits made on the way. *)

open Llvm
open Report

let walk question name parent (begin_, succ, end_, pred) (iter, fold_left, fold_right) =
  let is_parent p = [ string_of_bool (p == parent) ] and add seen x = name x :: seen in
  let rec forwards = function Before x -> name x :: forwards (succ x) | At_end p -> is_parent p in
  let rec backwards = function After x -> name x :: backwards (pred x) | At_start p -> is_parent p in
  say question (forwards (begin_ parent), backwards (end_ parent));
  say question (fold_left add [] parent, fold_right (Fun.flip add) parent []);
  List.iter (fun iter -> iter (fun x -> say question (name x)) parent) iter

let everything () =
  let { Sample.c; m; f; find; _ } = Sample.fresh () in
  [ m; create_module c "empty" ] |> List.iter (fun m ->
      walk "globals" value_name m (global_begin, global_succ, global_end, global_pred)
        ([ iter_globals; rev_iter_globals ], fold_left_globals, fold_right_globals);
      walk "functions" value_name m (function_begin, function_succ, function_end, function_pred)
        ([ iter_functions; rev_iter_functions ], fold_left_functions, fold_right_functions));
  [ f; find "personality" ] |> List.iter (fun f ->
      walk "params" value_name f (param_begin, param_succ, param_end, param_pred)
        ([ iter_params; rev_iter_params ], fold_left_params, fold_right_params);
      walk "blocks" label f (block_begin, block_succ, block_end, block_pred)
        ([ iter_blocks; rev_iter_blocks ], fold_left_blocks, fold_right_blocks));
  [ entry_block f; append_block c "empty" f ] |> List.iter (fun block ->
      walk "instrs" text block (instr_begin, instr_succ, instr_end, instr_pred)
        ([ iter_instrs ], fold_left_instrs, fold_right_instrs))

(* A work list that grows is a common way to write a pass. *)
let growing () =
  let { Sample.c; m; f; find; _ } = Sample.fresh () in
  let ty = function_type (void_type c) [||] in
  m |> iter_functions (fun g ->
      say "while adding functions" (value_name g);
      if g == f then ignore (declare_function "added" ty m));
  f |> iter_blocks (fun block ->
      say "while adding blocks" (label block);
      if List.mem (label block) [ "entry"; "done" ] then ignore (append_block c "added" f));
  entry_block f |> iter_instrs (fun i ->
      say "while adding instructions" (value_name i);
      if i == find "sum" then ignore (build_neg i "added" (builder_at c (instr_succ i))))

let emit () =
  everything ();
  growing ()
