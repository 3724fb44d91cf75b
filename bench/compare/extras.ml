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

let on_orc level () =
  first_result (fun m name x y ->
      let open Llvm_orc in
      let jit = create ~level () in
      add_module jit m;
      let result = get_function jit name Signature.(double @-> double @-> returning double) x y in
      dispose jit;
      result)

let optimise_each_function m =
  let machine = host_machine () and options = Llvm_passbuilder.create_passbuilder_options () in
  let optimise f =
    if not (is_declaration f) then Result.get_ok (Llvm_passbuilder.run_passes_on_function f "mem2reg" machine options)
  in
  timed (fun () -> iter_functions optimise m; count m)

(* A REPL: each new function is optimised alone, in a module that keeps growing. *)
let growing () = optimise_each_function (front_end ~named:false ~functions:(500 * scale) ~loops:2 ())

(* The same, where every function has one large table as an operand. *)
let table () =
  let c = create_context () in
  let m = create_module c "bench" in
  let table = address_table (20_000 * scale) m in
  for _ = 1 to 2000 * scale do
    let f = define_function "f" (function_type (type_of table) [||]) m in
    ignore (build_ret table (builder_at_end c (entry_block f)))
  done;
  optimise_each_function m

let link_all () =
  let c = create_context () in
  let whole = create_module c "whole" and parts = List.init (5000 * scale) (small_module c) in
  timed (fun () -> Llvm_linker.link_all whole parts; count whole)

let () =
  run
    [ ("build-named", without_names); ("in-turn", compile_twice in_turn); ("at-once", compile_twice at_once);
      ("first-result-O0", on_orc None); ("first-result-O2", on_orc Default);
      ("growing", growing); ("table", table); ("link-all", link_all) ]
