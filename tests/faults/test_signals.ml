(* Crashes inside LLVM, and the signal handlers that catch them. *)

open Llvm
open Harness
open Fixture
open Common

let crash_in_a_pass () =
  let { c; m; _ } = open_function [] in
  set_type_checks false c;
  optimise "default<O2>" m

let overflows () =
  let rec descend depth = if depth = max_int then 0 else 1 + descend (depth + 1) in
  Gc.set { (Gc.get ()) with stack_limit = megabytes 1 };
  match descend 0 with _ -> false | exception Stack_overflow -> true

let () = native_test "signals: an abort in code generation raises, and poisons" @@ fun () ->
  let m = parse {|
    declare void @take(ptr preallocated(i64))
    define void @f() {
      %t = call token @llvm.call.preallocated.setup(i32 1)
      %p = call ptr @llvm.call.preallocated.arg(token %t, i32 0) preallocated(i64)
      call void @take(ptr preallocated(i64) %p) ["preallocated"(token %t)]
      ret void
    }|}
  in
  check_fatal "it crashed" (fun () -> Machines.(emit AssemblyFile (machine "x86_64-pc-windows-msvc") m));
  check_fatal "unusable" (fun () -> string_of_llmodule m);
  check_contains "ret" Machines.(assembly (machine x86) "define void @f() { ret void }")

let () = test "signals: a malformed pattern in an option raises, and options still work" @@ fun () ->
  check_misuse "Llvm.parse_command_line_options" "Invalid regular expression" (fun () ->
      parse_command_line_options [| "test"; "-pass-remarks=(" |]);
  let text = "define void @g() { ret void } define void @f() { call void @g() ret void }" in
  let inline () = optimise "inline" (parse text) in
  check_string "" (stderr_of inline);
  parse_command_line_options [| "test"; "-pass-remarks=inline" |];
  check_contains "inlined into" (stderr_of inline)

(* LLVM reads a pipeline before the long call starts, where a fatal error is only its way to refuse. *)
let () = native_test "signals: a crash where LLVM may also refuse is fatal, and poisons" @@ fun () ->
  let heard = ref "" and machine = Machines.(machine x86) and m = parse "" and levels = 300_000 in
  install_fatal_error_handler (( := ) heard);
  check_fatal "it crashed" (fun () -> optimise ~machine (repeat levels "module(" ^ "verify" ^ repeat levels ")") m);
  check_contains "it crashed" !heard;
  check_fatal "target machine is unusable" (fun () -> optimise ~machine "verify" m)

let () = native_test "signals: a program opts out before the first long call, or after it" @@ fun () ->
  let opt_out_and_crash () = set_catch_crashes false; crash_in_a_pass () in
  check "it ends the process" (fst (outcome_of opt_out_and_crash) = WSIGNALED Sys.sigsegv);
  check_fatal "it crashed" crash_in_a_pass;
  check "it ends the process" (fst (outcome_of opt_out_and_crash) = WSIGNALED Sys.sigsegv);
  set_catch_crashes false;
  check "the handler is gone" (Sys.signal Sys.sigabrt Signal_default = Signal_default);
  check_misuse "Llvm_target.DataLayout.of_string" "not a data layout" (fun () -> Llvm_target.DataLayout.of_string "?");
  set_catch_crashes true;
  check_fatal "it crashed" crash_in_a_pass

let () = native_test "signals: one that is sent reaches the program's handler, every time" @@ fun () ->
  let count = ref 0 in
  Sys.set_signal Sys.sigabrt (Signal_handle (fun _ -> incr count));
  Sys.set_signal Sys.sigtrap Signal_ignore;
  check_valid (parse "");
  for _ = 1 to 2 do List.iter (Unix.kill (Unix.getpid ())) [ Sys.sigabrt; Sys.sigtrap ]; Gc.minor () done;
  check_int 2 !count

let () = native_test "signals: the pretty stack trace leaves Stack_overflow and Ctrl-C alone" @@ fun () ->
  Sys.catch_break true;
  enable_pretty_stacktrace ();
  for _ = 1 to 2 do
    check "the stack overflows" (overflows ());
    check_raises [ "Break" ] (fun () -> Unix.kill (Unix.getpid ()) Sys.sigint; Unix.sleep 10);
    check_contains "Running pass" (stderr_of (fun () -> check_fatal "it crashed" crash_in_a_pass))
  done

let () = native_test "signals: the pretty stack trace names the pass of a crash that is not caught" @@ fun () ->
  let crash () = set_catch_crashes false; enable_pretty_stacktrace (); crash_in_a_pass () in
  let status, printed = outcome_of crash in
  check "it ends the process" (status = WSIGNALED Sys.sigsegv);
  check_contains "Running pass" printed

let () = native_test "signals: an option that has LLVM handle them leaves Stack_overflow alone" @@ fun () ->
  parse_command_line_options [| "test"; "-print-on-crash" |];
  optimise "verify" (parse "");
  check "the stack overflows" (overflows ())
