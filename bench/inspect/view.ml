(* Times a pass with [view] over a million instructions that OCaml has not seen before. *)

open Llvm
open Llvm_inspect

let goal = 1.0
let functions, rounds = (1000, 100)

(* A round is a block of ten instructions, much like a compiler's. *)
let define m number =
  let c = module_context m in
  let i64 = i64_type c in
  let signature = function_type i64 [| pointer_type c; i64 |] in
  let f = define_function (Printf.sprintf "f%d" number) signature m in
  let b = builder_at_end c (entry_block f) and base = param f 0 in
  let round index =
    let here = insertion_block b and next = append_block c "" f in
    let cell = build_in_bounds_gep i64 base [| index |] "" b in
    let sum = build_nsw_add (build_load i64 cell "" b) index "" b in
    let wide = build_zext (build_trunc sum (i32_type c) "" b) i64 "" b in
    let result = build_call signature f [| cell; wide |] "" b in
    ignore (build_store result cell b);
    ignore (build_cond_br (build_icmp Ult result sum "" b) next next b);
    position_at_end next b;
    build_phi [ (result, here); (result, here) ] "" b
  in
  let rec from count index = if count = rounds then index else from (count + 1) (round index) in
  ignore (build_ret (from 0 (param f 1)) b)

let () =
  let built = create_module (create_context ()) "view" in
  for number = 1 to functions do define built number done;
  let m = Llvm_transform_utils.clone_module built in
  let instructions = ref 0 and accesses = ref 0 and start = Sys.time () in
  module_instructions m |> Seq.iter (fun i ->
      incr instructions;
      match view i with Instruction (Load _ | Store _) -> incr accesses | _ -> ());
  let seconds = Sys.time () -. start in
  Printf.printf "%d instructions, %d of them loads and stores: %.3f s of CPU (goal: under %g s)\n" !instructions !accesses seconds goal;
  exit (if seconds < goal then 0 else 1)
