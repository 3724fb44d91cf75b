open Harness

let optimise ?(machine = Machines.(machine x86)) pipeline m =
  let options = Llvm_passbuilder.create_passbuilder_options () in
  Result.iter_error failwith (Llvm_passbuilder.run_passes m pipeline machine options)

(* For what valgrind would report, or cannot do under a limit of ours. *)
let native_test name body = test_if (not is_brief) No_valgrind name body

(* [f ()] raises [Misuse] with the cause [Fatal], and this text. *)
let check_fatal part f =
  match f () with
  | _ -> fail "expected a fatal error"
  | exception Llvm.Misuse { cause = Fatal; message; _ } -> check_contains part message

(* How a process that runs [f] ends, and what it printed. *)
let outcome_of f =
  let status = ref (Unix.WEXITED 0) in
  flush_all ();
  let printed = stderr_of @@ fun () ->
    match Unix.fork () with
    | 0 -> Unix._exit (match f () with () -> 0 | exception _ -> 1)
    | child -> status := snd (Unix.waitpid [] child)
  in
  (!status, printed)

let megabytes count = count lsl 20
