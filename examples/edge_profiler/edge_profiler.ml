(* A plugin for clang. The compiled program counts how often it takes each edge between two blocks, and prints the
   counts when it ends:

     clang -fpass-plugin=./edge_profiler.so -fno-discard-value-names collatz.c *)

open Llvm

let name block = value_name (value_of_block block)

(* A block is listed once for each edge from it. *)
let predecessors block =
  let add found use = if is_terminator (user use) then instr_parent (user use) :: found else found in
  fold_left_uses add [] (value_of_block block)

let rec past_preamble = function
  | Before i when List.mem (instr_opcode i) Opcode.[ PHI; LandingPad ] -> past_preamble (instr_succ i)
  | position -> position

(* A phi chooses the counter of the edge that was taken, so no edge needs splitting. *)
let count_edges_into block ~counter =
  let sources = predecessors block and c = type_context (type_of (value_of_block block)) in
  let counters = List.map (fun source -> (source, counter source)) (List.sort_uniq compare sources) in
  if sources <> [] then begin
    let incoming = List.map (fun source -> (List.assoc source counters, source)) sources in
    let taken = build_phi incoming "edge" (builder_at c (instr_begin block)) in
    let b = builder_at c (past_preamble (instr_begin block)) in
    ignore (build_atomicrmw Add taken (const_int (i64_type c) 1) Monotonic false "" b)
  end

let profile m =
  let c = module_context m in
  let i64 = i64_type c and bodies = fold_right_functions List.cons m [] in
  let report = define_function "report_edges" (function_type (void_type c) [||]) m in
  let b = builder_at_end c (entry_block report) in
  let printf_type = var_arg_function_type (i32_type c) [| pointer_type c |] in
  let printf = declare_function "printf" printf_type m and format = build_global_string "%s %llu\n" "format" b in
  let counter f target source =
    let count = define_global "edge_count" (const_null i64) m in
    let label = build_global_string (Printf.sprintf "%s: %s -> %s" (value_name f) (name source) (name target)) "edge" b in
    set_linkage Private count;
    ignore (build_call printf_type printf [| format; label; build_load i64 count "" b |] "" b);
    count
  in
  List.iter (fun f -> iter_blocks (fun block -> count_edges_into block ~counter:(counter f block)) f) bodies;
  ignore (build_ret_void b);
  set_linkage Internal report;
  Llvm_transform_utils.append_to_destructors report;
  true

let () = Llvm_plugin.register_module_pass ~at:PipelineStart "edge-profiler" profile
