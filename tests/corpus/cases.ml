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

(* [raises what is_wanted name f]: [f sample] is the set-up and must succeed. The closure that it returns makes the
   mistake, and must raise an exception that [is_wanted]. *)
let raises what is_wanted name prepare =
  let run sample =
    let mistake = prepare sample in
    match mistake () with
    | _ -> fail "expected %s, but it returned" what
    | exception e -> if not (is_wanted e) then fail "expected %s, got %s" what (Printexc.to_string e)
  in
  (name, run)

(* A mistake that raises [Misuse] with that cause. *)
let case wanted name =
  raises "Misuse with the case's cause" (function Misuse { cause; _ } -> cause = wanted | _ -> false) name

(* A mistake that raises a library's own exception, whose text has each of [parts]. *)
let error parts name =
  raises (String.concat ", " parts) (fun e -> List.for_all (contains (Printexc.to_string e)) parts) name

(* [legal name f]: [f sample] must return [true]. *)
let legal name holds = (name, fun sample -> check name (holds sample))

let group prefix =
  List.iter (fun (name, run) -> test (prefix ^ ": " ^ name) (fun () -> run (Sample.create ()); check_healthy ()))
