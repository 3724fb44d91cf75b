(* Values, their uses, and metadata. *)

open Llvm
open Report

let kinds () =
  let { Sample.c; f; all; find; _ } = Sample.fresh () in
  let i32 = i32_type c and address = Option.get (global_initializer (find "offset")) in
  let one = const_int i32 1 in
  let aggregates =
    [ const_null (array_type i32 2); const_string c "ab"; const_stringz c "ab"; const_vector [| one; one |];
      const_struct c [| one; f |]; const_array (type_of f) [| f |]; const_vector [| f; f |] ]
  in
  let constants =
    [ one; const_int (i1_type c) 1; const_int i32 0; const_of_int64 (i64_type c) Int64.min_int true; undef i32;
      const_all_ones (integer_type c 128); const_float (float_type c) 0.1; const_float (double_type c) (-0.);
      const_pointer_null (pointer_type c); address; find "first"; block_address f (basic_blocks f).(1) ]
    @ aggregates
  in
  constants @ all @ [ find "n"; mdstring c "text" ] |> List.iter (fun v ->
      say (text v) (classify_value v, value_name v, string_of_lltype (type_of v), is_constant v, is_null v, is_undef v);
      say "as data" (is_poison v, int64_of_const v, float_of_const v, string_of_const v, value_is_block v));
  aggregates |> List.iter (fun v ->
      say "aggregate_element" (List.map (fun i -> Option.map text (aggregate_element v i)) [ 0; 1; 9 ]));
  say "constexpr_opcode" (constexpr_opcode address, constexpr_opcode one);
  say "poison" (is_poison (poison i32), is_undef (poison i32));
  round_trip "set_value_name" set_value_name value_name [ "sum"; ""; "a b\255"; "7" ] (find "part");
  round_trip "naming a constant" set_value_name value_name [ "one" ] one;
  say "dump_value" (errors_of (fun () -> dump_value (find "sum")))

let uses () =
  let { Sample.m; all; find; _ } = Sample.fresh () in
  let sum = find "sum" and describe use = (text (user use), value_name (used_value use)) in
  let rec from = function None -> [] | Some use -> describe use :: from (use_succ use) in
  List.iter (fun name -> say "use_begin" (from (use_begin (find name)))) [ "sum"; "n"; "near"; "first"; "callee" ];
  iter_uses (fun use -> say "iter_uses" (describe use)) sum;
  say "fold_left_uses" (fold_left_uses (fun seen use -> describe use :: seen) [] sum);
  say "fold_right_uses" (fold_right_uses (fun use seen -> describe use :: seen) sum []);
  all |> List.iter (fun i -> say "operands" (List.init (num_operands i) (fun n -> value_name (operand i n))));
  say "operand_use" (describe (operand_use sum 1), operand_use (find "less") 1 = Option.get (use_begin (find "n")));
  say "an initializer is an operand" (num_operands (find "first"), num_operands (find "third"));
  set_operand (find "less") 1 sum;
  replace_all_uses_with sum (find "n");
  replace_all_uses_with (find "first") (find "third");
  delete_instruction sum;
  print_ir m

let nodes () =
  let { Sample.c; m; find; _ } = Sample.fresh () in
  let note = mdkind_id c "note" and sum = find "sum" and one = const_int (i32_type c) 1 in
  let node = Option.get (metadata sum note) in
  let describe v = match classify_value v with ValueKind.MDString -> get_mdstring v | _ -> None in
  say "get_mdnode_operands" (Array.map (fun v -> (classify_value v, describe v)) (get_mdnode_operands node));
  say "get_mdstring" (get_mdstring (mdstring c ""), get_mdstring node, get_mdstring one);
  say "mdkind_id" (note = mdkind_id c "note", note = mdkind_id c "dbg");
  say "has_metadata" (has_metadata sum, has_metadata (find "less"), metadata (find "less") note = None);
  say "nodes are unique" (mdnode c [| one; mdnull c |] == mdnode c [| one; mdnull c |]);
  say "there and back" (metadata_as_value c (value_as_metadata node) == node);
  say "a constant as metadata" (text (metadata_as_value c (value_as_metadata one)));
  set_metadata (find "less") note (mdnode c [| node; find "first"; mdnull c |]);
  set_metadata (find "near") note (metadata_as_value c (value_as_metadata one));
  clear_metadata sum note;
  add_named_metadata_operand m "named" (mdnode c [| one |]);
  add_named_metadata_operand m "fresh" node;
  say "get_named_metadata" (Array.map (( == ) node) (get_named_metadata m "named"));
  global_set_metadata (find "third") note (value_as_metadata node);
  global_copy_all_metadata (find "third") |> Array.iter (fun (kind, attached) ->
      say "global_copy_all_metadata" (kind = note, metadata_as_value c attached == node));
  ModuleFlagBehavior.[ Error; Warning; Require; Override; Append; AppendUnique ] |> List.iteri (fun n behavior ->
      add_module_flag m behavior (string_of_int n) (value_as_metadata one));
  say "get_module_flag" (get_module_flag m "1" = Some (value_as_metadata one), get_module_flag m "none" = None);
  print_ir m

let emit () =
  kinds ();
  uses ();
  nodes ()
