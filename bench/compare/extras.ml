(* Workloads that the official bindings cannot run. *)

open Llvm
open Common

let without_names () =
  let context = create_context () in
  set_discard_value_names true context;
  build ~context ~named:true ()

(* Two compilations, each with a context and a target machine of its own. *)
let compile_twice start () =
  let compilers = [ compiler (); compiler () ] and sizes = Array.make 2 0 in
  timed (fun () ->
      start (List.mapi (fun i compile () -> sizes.(i) <- compile ()) compilers);
      sizes.(0) + sizes.(1))

let in_turn = List.iter (fun job -> job ())
let at_once jobs = List.iter Thread.join (List.map (fun job -> Thread.create job ()) jobs)

let on_orc () =
  first_result (fun m name x y ->
      let open Llvm_orc in
      let jit = create () in
      add_module jit m;
      let result = get_function jit name Signature.(double @-> double @-> returning double) x y in
      dispose jit;
      result)

(* A REPL: each new function is optimised alone, in a module that keeps growing. *)
let growing () =
  let machine =
    let open Llvm_target in
    Llvm_all_backends.initialize ();
    TargetMachine.create ~triple:(Target.default_triple ()) (Target.by_triple (Target.default_triple ()))
  in
  let m = front_end ~named:false ~functions:(500 * scale) ~loops:2 () in
  let options = Llvm_passbuilder.create_passbuilder_options () in
  let optimise f =
    if not (is_declaration f) then Result.get_ok (Llvm_passbuilder.run_passes_on_function f "mem2reg" machine options)
  in
  timed (fun () -> iter_functions optimise m; count m)

let () =
  run
    [ ("build-named", without_names); ("in-turn", compile_twice in_turn); ("at-once", compile_twice at_once);
      ("first-result", on_orc); ("growing", growing) ]
