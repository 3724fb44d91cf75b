(* Workloads on the official interface alone, so that one source runs on both bindings. *)

open Llvm
open Common

let fold_instrs f init m = fold_left_functions (fold_left_blocks (fold_left_instrs f)) init m
let repeat n f = List.fold_left ( + ) 0 (List.init n (fun _ -> f ()))

(* A module as an analyser meets it: read from bitcode, no value seen yet. *)
let loaded ~functions ~loops =
  let bitcode = Llvm_bitwriter.write_bitcode_to_memory_buffer (front_end ~named:false ~functions ~loops ()) in
  Llvm_bitreader.parse_bitcode (create_context ()) bitcode

let iterate () =
  let m = loaded ~functions:(200 * scale) ~loops:20 in
  timed (fun () -> repeat 200 (fun () -> fold_instrs (fun n _ -> n + 1) 0 m))

let analyse () =
  let m = loaded ~functions:(2000 * scale) ~loops:20 in
  let visit n i =
    let constants = ref 0 in
    for k = 0 to num_operands i - 1 do
      if is_constant (operand i k) then incr constants
    done;
    let calls = if instr_opcode i = Opcode.Call then 1 else 0 in
    fold_left_uses (fun n _ -> n + 1) (n + calls + !constants) i
  in
  timed (fun () -> repeat 5 (fun () -> fold_instrs visit 0 m))

let print_instructions m = timed (fun () -> fold_instrs (fun n i -> Hashtbl.hash (n, string_of_llvalue i)) 0 m)

let print () =
  let m = loaded ~functions:2 ~loops:(200 * scale) in
  let c = module_context m in
  let annotate n i =
    if instr_opcode i = Opcode.Load then
      set_metadata i (mdkind_id c "note") (mdnode c [| const_int (i64_type c) n |]);
    n + 1
  in
  ignore (fold_instrs annotate 0 m);
  print_instructions m

(* An analyser's report on a module of many functions. *)
let print_module () = print_instructions (loaded ~functions:(2000 * scale) ~loops:1)

(* A REPL or a server: many short-lived contexts. *)
let churn () =
  timed (fun () ->
      repeat (5000 * scale) (fun () ->
          let m = front_end ~named:true ~functions:1 ~loops:2 () in
          let n = count m in
          dispose m;
          n))

(* A transformation: each multiplication gives way to an addition, and scratch blocks come and go. *)
let edit () =
  let m = loaded ~functions:(2000 * scale) ~loops:20 in
  let c = module_context m in
  let replace i =
    replace_all_uses_with i (build_add (operand i 0) (operand i 1) "" (builder_before c i));
    delete_instruction i
  in
  let scratch f _ =
    let old = append_block c "" f and fresh = append_block c "" f in
    replace_all_uses_with (value_of_block old) (value_of_block fresh);
    delete_block old;
    delete_block fresh
  in
  let products = fold_instrs (fun all i -> if instr_opcode i = Opcode.Mul then i :: all else all) [] m in
  timed (fun () ->
      List.iter replace products;
      iter_functions (fun f -> Array.iter (scratch f) (basic_blocks f)) m;
      List.length products)

let verify_new_functions m =
  timed (fun () ->
      repeat (20_000 * scale) (fun () -> Bool.to_int (Llvm_analysis.verify_function (small_function "f" m))))

(* A front end that checks each function as it is finished. *)
let verify () = verify_new_functions (create_module (create_context ()) "bench")

let remove_blocks m = iter_functions (fun f -> Array.iter remove_block (basic_blocks f)) m

let remove () =
  let m = loaded ~functions:(2000 * scale) ~loops:20 in
  timed (fun () -> remove_blocks m; count m)

let verify_removed () =
  let m = loaded ~functions:(100 * scale) ~loops:20 in
  remove_blocks m;
  verify_new_functions m

(* Whole-program compilation: many small modules, one at a time. *)
let link () =
  let c = create_context () in
  let whole = create_module c "whole" in
  timed (fun () ->
      for n = 1 to 2000 * scale do
        Llvm_linker.link_modules whole (small_module c n)
      done;
      count whole)

(* Each of many loads gives way to one large constant. *)
let replace () =
  let m = create_module (create_context ()) "bench" and size = 50_000 * scale in
  let c = module_context m in
  let table = address_table size m in
  let f = define_function "f" (function_type (void_type c) [| pointer_type c |]) m in
  let b = builder_at_end c (entry_block f) in
  let load _ =
    let whole = build_load (type_of table) (param f 0) "" b in
    ignore (build_store whole (param f 0) b);
    whole
  in
  let loads = Array.init size load in
  timed (fun () -> Array.iter (fun load -> replace_all_uses_with load table) loads; size)

(* A location in each of many nested scopes, as a long chain of [let]s gives. *)
let scopes () =
  let open Llvm_debuginfo in
  let m = create_module (create_context ()) "bench" and depth = 100_000 * scale in
  let c = module_context m and dib = dibuilder m and flags = diflags_get DIFlag.Zero in
  let file = dibuild_create_file dib ~filename:"bench.ml" ~directory:"." in
  let subprogram =
    dibuild_create_function dib ~scope:file ~name:"f" ~linkage_name:"f" ~file ~line_no:1
      ~ty:(dibuild_create_subroutine_type dib ~file ~param_types:[||] flags)
      ~is_local_to_unit:false ~is_definition:true ~scope_line:1 ~flags ~is_optimized:false
  in
  let rec nest outer line =
    if line <= depth then begin
      let scope = dibuild_create_lexical_block dib ~scope:outer ~file ~line ~column:1 in
      ignore (dibuild_create_debug_location c ~line ~column:1 ~scope);
      nest scope (line + 1)
    end
  in
  timed (fun () -> nest subprogram 1; depth)

let () =
  run
    [ ("build", fun () -> build ~named:false ()); ("build-named", fun () -> build ~named:true ());
      ("iterate", iterate); ("analyse", analyse); ("print", print); ("compile", fun () -> timed (compiler ()));
      ("churn", churn); ("edit", edit); ("verify", verify); ("link", link); ("print-module", print_module);
      ("remove", remove); ("verify-removed", verify_removed); ("replace", replace); ("scopes", scopes) ]
