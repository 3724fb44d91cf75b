(* Builds an instruction through a C stub of the program's own, in stubs.c. *)

open Llvm

external build_double : llvalue -> llbuilder -> llvalue = "example_build_double"

let () =
  let context = create_context () in
  let m = create_module context "example" and i32 = i32_type context in
  let f = define_function "twice" (function_type i32 [| i32 |]) m in
  let x = param f 0 and b = builder_at_end context (entry_block f) in
  set_value_name "x" x;
  ignore (build_ret (build_double x b) b);
  print_string (string_of_llvalue f);
  dispose_module m;
  try ignore (build_double x b) with Misuse _ as e -> print_endline (Printexc.to_string e)
