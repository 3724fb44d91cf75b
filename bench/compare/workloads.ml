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

let print () =
  let m = loaded ~functions:2 ~loops:(200 * scale) in
  let c = module_context m in
  let annotate n i =
    if instr_opcode i = Opcode.Load then
      set_metadata i (mdkind_id c "note") (mdnode c [| const_int (i64_type c) n |]);
    n + 1
  in
  ignore (fold_instrs annotate 0 m);
  timed (fun () -> fold_instrs (fun n i -> Hashtbl.hash (n, string_of_llvalue i)) 0 m)

(* A REPL or a server: many short-lived contexts. *)
let churn () =
  timed (fun () ->
      repeat (5000 * scale) (fun () ->
          let m = front_end ~named:true ~functions:1 ~loops:2 () in
          let n = count m in
          dispose m;
          n))

let () =
  run
    [ ("build", fun () -> build ~named:false ()); ("build-named", fun () -> build ~named:true ());
      ("iterate", iterate); ("analyse", analyse); ("print", print); ("compile", fun () -> timed (compiler ()));
      ("churn", churn) ]
