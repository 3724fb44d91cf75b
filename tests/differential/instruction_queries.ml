(* Instructions, blocks, and where a builder puts things. *)

open Llvm
open Report

let branch i =
  match get_branch i with
  | Some (`Conditional (test, yes, no)) -> [ value_name test; label yes; label no; value_name (condition i) ]
  | Some (`Unconditional block) -> [ label block; string_of_bool (is_conditional i) ]
  | None -> []

let instructions () =
  let { Sample.f; all; find; _ } = Sample.fresh () in
  all |> List.iter (fun i ->
      say (text i)
        (instr_opcode i, icmp_predicate i, fcmp_predicate i, is_terminator i, label (instr_parent i), branch i));
  f |> iter_blocks (fun block ->
      let last = Option.get (block_terminator block) in
      say "successor" (List.init (num_successors last) (fun n -> label (successor last n)));
      say "successors" (Array.map label (successors last), fold_successors (fun b seen -> label b :: seen) last []);
      iter_successors (fun b -> say "iter_successors" (label b)) last);
  attempt "successors of a sum" (fun () -> Array.map label (successors (find "sum")));
  attempt "iter_successors of a sum" (fun () -> iter_successors ignore (find "sum"));
  attempt "fold_successors of a sum" (fun () -> fold_successors (fun _ n -> n + 1) (find "sum") 0);
  say "not an instruction" (icmp_predicate f, fcmp_predicate f, get_branch f = None, is_terminator f);
  let tried = find "tried" and switch = Option.get (block_terminator (basic_blocks f).(1)) in
  say "destinations" (List.map label [ get_normal_dest tried; get_unwind_dest tried; switch_default_dest switch ]);
  List.iter (fun call -> say "call" (num_arg_operands call, instruction_call_conv call)) [ tried; find "called" ];
  round_trip "is_tail_call" set_tail_call is_tail_call [ false; true ] (find "called");
  round_trip "is_volatile" set_volatile is_volatile [ false; true ] (find "whole");
  round_trip "is_cleanup" (Fun.flip set_cleanup) is_cleanup [ false; true ] (find "pad");
  say "indices" (indices (find "part"));
  say "incoming" (List.map (fun (v, block) -> (value_name v, label block)) (incoming (find "result")))

let blocks () =
  let { Sample.c; m; f; _ } = Sample.fresh () in
  let order () = say "blocks" (Array.map label (basic_blocks f)) and entry = entry_block f in
  let early = insert_block c "try" entry and late = append_block c "" f in
  order ();
  say "an empty block" (block_terminator late = None, entry_block f == early, block_parent late == f);
  say "a block as a value" (block_of_value (value_of_block late) == late, classify_value (value_of_block late));
  move_block_after entry early;
  move_block_before early late;
  order ();
  remove_block early;
  delete_block late;
  print_ir m

let positions () =
  let { Sample.c; m; f; find; _ } = Sample.fresh () in
  let b = builder c and sum = find "sum" and fresh = append_block c "fresh" f in
  let mark name b = ignore (build_neg (param f 0) name b); say name (label (insertion_block b)) in
  attempt "no position" (fun () -> label (insertion_block b));
  mark "at" (builder_at c (Before sum));
  mark "before" (builder_before c sum);
  mark "at_end" (builder_at_end c fresh);
  [ position_builder (Before sum); position_builder (At_end fresh); position_builder_before_dbg_records (Before sum);
    position_builder_before_dbg_records (At_end fresh); position_before sum; position_before_dbg_records sum ]
  |> List.iter (fun move -> move b; mark "moved" b; mark "again" b);
  insert_into_builder (build_not (param f 0) "loose" (builder c)) "placed" b;
  print_ir m

let emit () =
  instructions ();
  blocks ();
  positions ()
