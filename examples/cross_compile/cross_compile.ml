(* Compiles one function for AArch64 and for WebAssembly, whatever this computer is.
   It writes square-aarch64.o and square-wasm32.o, then reads each back. *)

open Llvm
open Llvm_target

let square_module context =
  let m = create_module context "square" and i32 = i32_type context in
  let square = define_function "square" (function_type i32 [| i32 |]) m in
  let b = builder_at_end context (entry_block square) and x = param square 0 in
  ignore (build_ret (build_mul x x "product" b) b);
  m

let compile triple path =
  let context = create_context () in
  let m = square_module context and machine = TargetMachine.create ~triple (Target.by_triple triple) in
  set_target_triple triple m;
  DataLayout.set_module_layout (TargetMachine.data_layout machine) m;
  TargetMachine.emit_to_file m CodeGenFileType.ObjectFile path machine;
  dispose_context context

let describe path =
  let buffer = MemoryBuffer.of_file path in
  let file = Llvm_object.create_binary buffer in
  MemoryBuffer.dispose buffer;
  let sections = Llvm_object.sections file in
  Llvm_object.symbols file
  |> Array.iter (function
      | { Llvm_object.Symbol.name = "square"; size; section = Some index; _ } ->
        Printf.printf "%s: square takes %Ld bytes of %s\n" path size sections.(index).name
      | _ -> ())

let () =
  Llvm_all_backends.initialize ();
  [ "aarch64-unknown-linux-gnu", "square-aarch64.o"; "wasm32-unknown-unknown", "square-wasm32.o" ]
  |> List.iter (fun (triple, path) -> compile triple path; describe path)
