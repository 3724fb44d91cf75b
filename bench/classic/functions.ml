(* [functions NAME SCALE] builds 10,000 small functions for each unit of scale, with typed pointers.
   It prints the seconds that took, and a checksum. *)

open Llvm

let c = global_context ()
let m = create_module c "functions"
let i32 = i32_type c
let node = named_struct_type c "node"

let add_function i callee =
  let f = define_function ("f" ^ string_of_int i) (function_type i32 [| i32; pointer_type node |]) m in
  let b = builder_at_end c (entry_block f) in
  let slot = build_alloca i32 "slot" b in
  ignore (build_store (param f 0) slot b);
  let next = build_load (build_struct_gep (param f 1) 1 "field" b) "next" b in
  let sum = build_add (build_load slot "x" b) (const_int i32 i) "sum" b in
  let yes = append_block c "yes" f and no = append_block c "no" f in
  ignore (build_cond_br (build_icmp Icmp.Slt sum (const_int i32 0) "negative" b) yes no b);
  position_at_end yes b;
  ignore (build_ret (build_call (Option.value callee ~default:f) [| sum; next |] "rest" b) b);
  position_at_end no b;
  ignore (build_ret (build_mul sum sum "square" b) b);
  f

let () =
  struct_set_body node [| i32; pointer_type node |] false;
  let start = Sys.time () and last = ref None in
  for i = 1 to 10_000 * int_of_string Sys.argv.(2) do last := Some (add_function i !last) done;
  let seconds = Sys.time () -. start in
  Printf.printf "%f %d\n" seconds (fold_left_functions (fold_left_blocks (fold_left_instrs (fun n _ -> n + 1))) 0 m)
