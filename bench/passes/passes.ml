(* What a pass in OCaml that reads each instruction adds to default<O2>. It exits with 1 if that misses the goal. *)

open Llvm
open Llvm_passbuilder

let goal = 1.05
let functions = 100
let rounds = 15

(* A loop with a branch in it, with every variable in memory, as a front end would write it. *)
let source_of n =
  Printf.sprintf
    {|define i64 @f%d(ptr %%data, i64 %%count) {
      entry:
        %%total = alloca i64  %%index = alloca i64
        store i64 %d, ptr %%total  store i64 0, ptr %%index
        br label %%test
      test:
        %%i = load i64, ptr %%index  %%more = icmp slt i64 %%i, %%count
        br i1 %%more, label %%body, label %%done
      body:
        %%at = getelementptr i64, ptr %%data, i64 %%i  %%item = load i64, ptr %%at
        %%low = and i64 %%item, 1  %%odd = icmp ne i64 %%low, 0
        br i1 %%odd, label %%add, label %%step
      add:
        %%old = load i64, ptr %%total  %%scaled = mul i64 %%old, 31  %%new = add i64 %%scaled, %%item
        store i64 %%new, ptr %%total
        br label %%step
      step:
        %%j = load i64, ptr %%index  %%next = add nsw i64 %%j, 1  store i64 %%next, ptr %%index
        br label %%test
      done:
        %%result = load i64, ptr %%total  ret i64 %%result
      }|} n n

let source = String.concat "\n" (List.init functions source_of)
let checksum = ref 0

let read f =
  let read_one i =
    checksum := !checksum + Hashtbl.hash (instr_opcode i);
    for k = 0 to num_operands i - 1 do if is_constant (operand i k) then incr checksum done
  in
  iter_blocks (iter_instrs read_one) f;
  false

let machine =
  Llvm_all_backends.initialize ();
  let triple = Llvm_target.Target.default_triple () in
  Llvm_target.(TargetMachine.create ~triple (Target.by_triple triple))

(* The processor's seconds for one run. *)
let time prepare pipeline =
  let context = create_context () and options = create_passbuilder_options () in
  let m = Llvm_irreader.parse_ir context (MemoryBuffer.of_string source) in
  prepare options;
  let start = Sys.time () in
  Result.iter_error failwith (run_passes m pipeline machine options);
  let seconds = Sys.time () -. start in
  dispose_passbuilder_options options;
  dispose_context context;
  seconds

let show what prepare pipeline =
  let ratios = List.init rounds (fun _ -> let plain = time ignore "default<O2>" in time prepare pipeline /. plain) in
  let median = List.nth (List.sort compare ratios) (rounds / 2) in
  Printf.printf "%-60s %6.2f\n%!" ("default<O2> with a reading pass " ^ what) median;
  median

let () =
  let reading options = register_function_pass options "read" read in
  let at point options = reading options; register_at_extension_point options point "read" in
  let before = show "before it" reading "function(read),default<O2>" in
  let within = show "within it" (at ScalarOptimizerLate) "default<O2>" in
  ignore (show "after each instcombine" (at Peephole) "default<O2>");
  if max before within > goal then exit 1
