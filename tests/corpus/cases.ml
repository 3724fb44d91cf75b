(* Cases on the sample module. After each, the bindings must still work. *)

open Llvm
open Harness

let check_healthy () =
  Gc.full_major ();
  let { Fixture.c; m; f; b; _ } = Fixture.open_function ~returns:i32_type [ "x", i32_type ] in
  let sum = build_add (param f 0) (param f 0) "sum" b in
  ignore (build_ret sum b);
  Fixture.check_ir "%sum = add i32 %x, %x" sum;
  Fixture.check_valid m;
  dispose_context c

(* [case name f]: [f sample] is the set-up and must succeed; the closure that it returns makes the mistake. *)
let case name prepare = (name, fun sample -> check_raises [] (prepare sample))

(* [legal name f]: [f sample] must return [true]. *)
let legal name holds = (name, fun sample -> check name (holds sample))

let group prefix =
  List.iter (fun (name, run) -> test (prefix ^ ": " ^ name) (fun () -> run (Sample.create ()); check_healthy ()))
