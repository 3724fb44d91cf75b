(* An optimisation inside default<O2>: it works out calls of [fibonacci] whose argument has become a constant, and
   LLVM's passes then carry the result on.

     fold_calls [--without] BITCODE OBJECT *)

open Llvm
open Llvm_passbuilder
open Llvm_target

let fibonacci n = fst (List.fold_left (fun (a, b) () -> (b, a + b)) (0, 1) (List.init n ignore))
let folded = ref 0

let known_result i =
  if instr_opcode i = Call && value_name (operand i (num_operands i - 1)) = "fibonacci" then
    match int64_of_const (operand i 0) with
    | Some n when 0L <= n && n <= 80L -> Some (i, const_int (type_of i) (fibonacci (Int64.to_int n)))
    | _ -> None
  else None

let fold_calls f =
  let calls = List.filter_map known_result (fold_right_blocks (fold_right_instrs List.cons) f []) in
  List.iter (fun (call, result) -> replace_all_uses_with call result; delete_instruction call; incr folded) calls;
  calls <> []

let compile ~folds input output =
  Llvm_all_backends.initialize ();
  let m = Llvm_bitreader.parse_bitcode (create_context ()) (MemoryBuffer.of_file input) in
  let triple = target_triple m and options = create_passbuilder_options () in
  let machine = TargetMachine.create ~triple ~reloc_mode:PIC (Target.by_triple triple) in
  register_function_pass options "fold-calls" fold_calls;
  if folds then register_at_extension_point options Peephole "fold-calls";
  Result.iter_error failwith (run_passes m "default<O2>" machine options);
  TargetMachine.emit_to_file m ObjectFile output machine;
  Printf.printf "folded %d calls\n" !folded

let () =
  match Sys.argv with
  | [| _; "--without"; input; output |] -> compile ~folds:false input output
  | [| _; input; output |] -> compile ~folds:true input output
  | _ -> prerr_endline "usage: fold_calls [--without] BITCODE OBJECT"; exit 2
