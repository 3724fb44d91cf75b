open Llvm
open Harness
open Fixture

let check_blocks names f =
  check_strings names (List.map block_name (Array.to_list (basic_blocks f)))

let () = test "blocks: adding and moving" @@ fun () ->
  let { c; f; entry; _ } = open_function [] in
  let last = append_block c "last" f in
  let middle = insert_block c "middle" last in
  check_blocks [ "entry"; "middle"; "last" ] f;
  move_block_before entry last;
  move_block_after middle entry;
  move_block_after entry entry;
  check_blocks [ "last"; "middle"; "entry" ] f;
  check "the first is the entry" (entry_block f == last)

let () = test "blocks: out of a function and into another" @@ fun () ->
  let { c; m; f; entry; _ } = open_function [] in
  let g = define_function "g" (function_type (void_type c) [||]) m and late = create_block c "late" in
  check_misuse "Llvm.block_parent" "no function" (fun () -> block_parent late);
  append_existing_block late f;
  check_misuse "Llvm.append_existing_block" "already" (fun () -> append_existing_block late g);
  move_block_before (entry_block g) late;
  check "it has moved" (block_parent late == g);
  remove_block entry;
  check_blocks [] f;
  check_misuse "Llvm.remove_block" "no function" (fun () -> remove_block entry);
  check_misuse "Llvm.entry_block" "declaration" (fun () -> entry_block f)

let () = test "blocks: as values, and their terminators" @@ fun () ->
  let { f; entry; b; _ } = open_function [] in
  check "it is a block" (value_is_block (value_of_block entry) && not (value_is_block f));
  check "it comes back" (block_of_value (value_of_block entry) == entry);
  check "it is open" (block_terminator entry = None);
  let ret = build_ret_void b in
  check "it is closed" (block_terminator entry = Some ret)

let () = test "positioning: each way to place a builder" @@ fun () ->
  let { c; f; entry; b; _ } = open_function [] in
  let add name b = build_alloca (i8_type c) name b in
  let last = add "last" b in
  position_before last b;
  let a = add "a" b in
  position_builder (Before a) b;
  ignore (add "b" b);
  position_before_dbg_records last b;
  ignore (add "c" b);
  position_builder_before_dbg_records (At_end entry) b;
  ignore (add "d" b);
  ignore (add "e" (builder_before c a));
  ignore (add "f" (builder_at c (instr_begin entry)));
  ignore (add "g" (builder_at_end c entry));
  check_strings [ "f"; "b"; "e"; "a"; "c"; "last"; "d"; "g" ] (List.map value_name (instructions f));
  check "it knows its block and context" (insertion_block b == entry && builder_context b == c);
  clear_insertion_position b;
  check_raises [ "Not_found" ] (fun () -> insertion_block b)

let () = test "positioning: a lost position raises until the builder moves" @@ fun () ->
  let { c; f; entry; b; _ } = open_function [ "x", i32_type ] in
  let anchor = build_neg (param f 0) "anchor" b in
  position_before anchor b;
  delete_instruction anchor;
  check_misuse "Llvm.build_ret_void" "was deleted" (fun () -> build_ret_void b);
  position_at_end entry b;
  check_ir "ret void" (build_ret_void b);
  check_misuse "Llvm.builder_at_end" "another context" (fun () -> builder_at_end (create_context ()) entry);
  check_misuse "Llvm.builder_before" "expected an instruction" (fun () -> builder_before c f)

let () = test "builders: a new one keeps nothing of those that were collected" @@ fun () ->
  let c = create_context () in
  let f = define_function "f" (function_type (void_type c) [||]) (create_module c "m") in
  let kept = builder_at_end c (entry_block f) in
  let accuracy = value_as_metadata (mdnode c [| const_float (float_type c) 2.5 |]) in
  for _ = 1 to 20 do
    for _ = 1 to 50 do
      let b = builder c in
      check "it has no position" (match insertion_block b with _ -> false | exception Not_found -> true);
      check "it has no tag" (default_fpmath_tag b = None);
      position_at_end (entry_block f) b;
      set_default_fpmath_tag b (Some accuracy)
    done;
    Gc.minor ()
  done;
  check "one that is kept stays as it was" (insertion_block kept = entry_block f)
