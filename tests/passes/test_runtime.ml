(* OCaml's runtime goes on working above LLVM's frames. *)

open Llvm
open Harness
open Scene

let rec depth n = if n = 0 then 0 else 1 + depth (n - 1)

(* Deep within LLVM, and checked for the damage that a wrong stack would do to its caller. *)
let within_pass body =
  let kept = List.init 100 string_of_int and m = fresh () in
  Fun.protect (fun () -> run (at ScalarOptimizerLate (on "f" body)) "default<O2>" m) ~finally:(fun () ->
      check_int 100_000 (depth 100_000);
      check_strings (List.init 100 string_of_int) kept;
      check_usable m)

let in_thread body =
  let failure = ref None in
  Thread.join (Thread.create (fun () -> try body () with e -> failure := Some e) ());
  Option.iter raise !failure

let register () =
  test "runtime: a pass may recurse deeply and collect" (fun () ->
      let work _ = check_int 100_000 (depth 100_000); Gc.compact () in
      in_thread (fun () -> within_pass work);
      within_pass work);

  test_if (not is_brief) No_valgrind "runtime: a stack overflow in a pass is an exception" (fun () ->
      Gc.set { (Gc.get ()) with stack_limit = 1 lsl 20 };
      match within_pass (fun _ -> ignore (depth max_int)) with () -> fail "it returned" | exception Stack_overflow -> ());

  test "runtime: so are passes within passes without end" (fun () ->
      let rec nest _ = run (on_module nest) "mine" (fresh ()) in
      check_raises [ "within passes" ] (fun () -> run (on_module nest) "mine" (fresh ())));

  test "runtime: an interrupt stops the run" (fun () ->
      Sys.catch_break true;
      let interrupt _ = Unix.kill (Unix.getpid ()) Sys.sigint; Unix.sleepf 10.; ignore (Sys.opaque_identity (ref 0)) in
      match within_pass interrupt with () -> fail "it returned" | exception Sys.Break -> ());

  test "runtime: another thread finds the context busy" (fun () ->
      within_pass (fun f -> in_thread (fun () -> check_raises [ "busy" ] (fun () -> value_name f))));

  test "runtime: threads run passes side by side" (fun () ->
      let counts = Array.make 3 0 in
      let work i = run (on_functions (fun f -> Thread.yield (); set_value_name "" f; counts.(i) <- counts.(i) + 1)) "mine,gvn,mine" in
      List.iter Thread.join (List.init 3 (fun i -> Thread.create (work i) (fresh ())));
      Array.iter (check_int 6) counts)
