(* [microc FILE] prints the IR of a program, and [microc -O FILE] optimises it first. *)

let optimise m =
  let passes = Llvm.PassManager.create () and builder = Llvm_passmgr_builder.create () in
  Llvm_passmgr_builder.use_inliner_with_threshold 225 builder;
  Llvm_passmgr_builder.populate_module_pass_manager passes builder;
  ignore (Llvm.PassManager.run_module m passes);
  Llvm.PassManager.dispose passes

let () =
  let source = open_in Sys.argv.(Array.length Sys.argv - 1) in
  let m = Codegen.translate (Parser.program Lexer.token (Lexing.from_channel source)) in
  Llvm_analysis.assert_valid_module m;
  if Sys.argv.(1) = "-O" then optimise m;
  print_string (Llvm.string_of_llmodule m)
