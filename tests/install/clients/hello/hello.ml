open Llvm

let () =
  let c = create_context () in
  let m = create_module c "hello" in
  let f = define_function "answer" (function_type (i32_type c) [||]) m in
  let answer = const_int (i32_type c) 42 in
  ignore (build_ret answer (builder_at_end c (entry_block f)));
  Llvm_analysis.assert_valid_module m;
  Llvm_X86.initialize ();
  let open Llvm_target in
  let triple = "x86_64-unknown-linux-gnu" in
  let machine = TargetMachine.create ~triple (Target.by_triple triple) in
  print_string (MemoryBuffer.as_string (TargetMachine.emit_to_memory_buffer m AssemblyFile machine));
  try ignore (params answer) with Misuse { fn; _ } -> print_endline ("refused by " ^ fn)
