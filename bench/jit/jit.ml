(* Prints what a call through llvm.orc costs, and how soon a small module gives a result. *)

open Llvm
module Orc = Llvm_orc

let seconds f =
  let start = Unix.gettimeofday () in
  f ();
  Unix.gettimeofday () -. start

let median runs f = List.nth (List.sort compare (List.init runs (fun _ -> seconds f))) (runs / 2)
let context = create_context ()

(* A module whose function [name] adds its two doubles. *)
let adder name =
  let m = create_module context name and double = double_type context in
  let f = define_function name (function_type double [| double; double |]) m in
  let b = builder_at_end context (entry_block f) in
  ignore (build_ret (build_fadd (param f 0) (param f 1) "sum" b) b);
  m

let signature = Orc.Signature.(double @-> double @-> returning double)

let compile ?tracker jit name =
  Orc.add_module ?tracker jit (adder name);
  Orc.get_function jit name signature

let nanoseconds_a_call add =
  let calls = 200_000 in
  let loop () =
    let total = ref 0. in
    for _ = 1 to calls do total := add !total 1. done;
    assert (!total = float calls)
  in
  median 51 loop *. 1e9 /. float calls

let () =
  let jit = Orc.create () in
  Orc.define_closure jit "closure" signature ( +. );
  let in_new_jit () =
    let jit = Orc.create () in
    assert (compile jit "add" 1. 2. = 3.);
    Orc.dispose jit
  in
  let in_running_jit () =
    let tracker = Orc.Tracker.create (Orc.Dylib.main jit) in
    assert (compile ~tracker jit "again" 1. 2. = 3.);
    Orc.Tracker.remove tracker
  in
  let show what figure unit = Printf.printf "%-44s %6.1f %s\n%!" what figure unit in
  show "a call with two doubles" (nanoseconds_a_call (compile jit "add")) "ns";
  show "the same, on into an OCaml closure" (nanoseconds_a_call (Orc.get_function jit "closure" signature)) "ns";
  show "a module to its first result, in a new JIT" (median 51 in_new_jit *. 1e3) "ms";
  show "the same, in a running JIT" (median 51 in_running_jit *. 1e3) "ms"
