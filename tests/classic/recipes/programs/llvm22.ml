open Llvm

let () =
  let c = global_context () in
  let f = define_function "f" (function_type (i32_type c) [| pointer_type c |]) (create_module c "m") in
  let ret = build_ret (const_int (i32_type c) 7) (builder_at_end c (entry_block f)) in
  Llvm_analysis.assert_valid_function f;
  print_endline (String.trim (string_of_llvalue ret))
