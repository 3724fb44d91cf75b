(* JITs that tests start from. *)

open Llvm_orc

let add ?tracker jit text = add_module ?tracker jit (Fixture.parse text)

let of_ir text =
  let jit = create () in
  add jit text;
  jit

(* IR for a function that returns [n], and for one that returns one more than another does. *)
let constant name n = Printf.sprintf "define i32 @%s() { ret i32 %d }\n" name n

let successor name callee =
  Printf.sprintf
    "declare i32 @%s()\ndefine i32 @%s() { %%n = call i32 @%s()\n%%m = add i32 %%n, 1\nret i32 %%m }" callee
    name callee

let thunk = Signature.(void @-> returning i32)
let run ?dylib jit name = get_function ?dylib jit name thunk ()
let refuses name = Fixture.check_misuse ("Llvm_orc." ^ name)

let tracked jit text =
  let tracker = Tracker.create (Dylib.main jit) in
  add ~tracker jit text;
  tracker

(* Gives [use] the file that clang makes of some C. *)
let with_compiled flags source use =
  Harness.with_temp_file ".o" @@ fun path ->
  ignore (Harness.output_of ~input:source (Tools.path "clang") (flags @ [ "-fPIC"; "-x"; "c"; "-"; "-o"; path ]));
  use path
