open Llvm

let () =
  let c = global_context () in
  let m = create_module c "m" and i32 = i32_type c in
  let f = define_function "f" (function_type i32 [| pointer_type (i8_type c) |]) m in
  let b = builder_at_end c (entry_block f) and passes = PassManager.create_function m in
  ignore (build_store (const_int i32 7) (param f 0) b);
  let ret = build_ret (build_load2 i32 (param f 0) "seven" b) b in
  Llvm_analysis.assert_valid_function f;
  Llvm_scalar_opts.add_gvn passes;
  ignore (PassManager.run_function f passes);
  print_endline (String.trim (string_of_llvalue ret))
