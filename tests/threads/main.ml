(* Long calls: diagnostics, fatal errors, signals and other threads. *)

open Llvm
open Harness
open Fixture

let machine () =
  let open Llvm_target in
  Llvm_all_backends.initialize ();
  let triple = "x86_64-unknown-linux-gnu" in
  TargetMachine.create ~triple (Target.by_triple triple)

let optimise ?(machine = machine ()) pipeline m =
  let options = Llvm_passbuilder.create_passbuilder_options () in
  Result.iter_error failwith (Llvm_passbuilder.run_passes m pipeline machine options)

let parse_junk c = Llvm_bitreader.parse_bitcode c (MemoryBuffer.of_string "junk")

let () = test "handlers: one hears the error, may collect, and cannot enter its context" @@ fun () ->
  let c = create_context () and heard = ref [] in
  let handler diagnostic =
    Gc.compact ();
    check_misuse "Llvm.i32_type" "busy" (fun () -> i32_type c);
    check_misuse "Llvm.dispose_context" "busy" (fun () -> dispose_context c);
    check_type "i32" (i32_type (create_context ()));
    heard := diagnostic :: !heard
  in
  set_diagnostic_handler c (Some handler);
  check_raises [ "Llvm_bitreader" ] (fun () -> parse_junk c);
  check "it heard one error" (List.map Diagnostic.severity !heard = [ DiagnosticSeverity.Error ]);
  check_contains "bitcode" (Diagnostic.description (List.hd !heard));
  set_diagnostic_handler c None;
  check_raises [ "Llvm_bitreader" ] (fun () -> parse_junk c);
  check_int 1 (List.length !heard)

let () = test "handlers: an exception comes out of the call, and the context goes on" @@ fun () ->
  let c = create_context () in
  set_diagnostic_handler c (Some (fun _ -> raise Exit));
  check_raises [ "Exit" ] (fun () -> parse_junk c);
  check_type "i32" (i32_type c)

let () = test "handlers: with none, a warning is printed" @@ fun () ->
  let context = create_context () in
  let with_layout layout = parse ~context (Printf.sprintf "target datalayout = %S" layout) in
  check_contains "warning: Linking two modules of different data layouts"
    (stderr_of (fun () -> Llvm_linker.link_modules (with_layout "e") (with_layout "E")))

(* The verifier accepts this, and the back end gives up on it, as the processor lacks the instruction. *)
let compile_fatally () =
  let m = parse "define i32 @f(i32 %x) { %r = call i32 @llvm.x86.sse42.crc32.32.32(i32 %x, i32 %x) ret i32 %r }" in
  let machine = machine () in
  let emit m () = Llvm_target.(TargetMachine.emit_to_memory_buffer m CodeGenFileType.ObjectFile machine) in
  check_raises [ "Cannot select" ] (emit m);
  check_misuse "Llvm.string_of_llmodule" "fatal error" (fun () -> string_of_llmodule m);
  check_raises [ "target machine"; "fatal error" ] (emit (parse ""))

let () = test "fatal errors: the user's handler hears, the call raises, and other contexts go on" @@ fun () ->
  let reasons = ref [] in
  install_fatal_error_handler (fun reason -> reasons := reason :: !reasons);
  compile_fatally ();
  check_contains "Cannot select" (String.concat "" !reasons);
  reset_fatal_error_handler ();
  compile_fatally ();
  check_int 1 (List.length !reasons);
  check_valid (parse "declare void @f()")

let () = test_if (not is_brief) No_valgrind
    "fatal errors: a crash in a long call raises, and one elsewhere is left alone" @@ fun () ->
  for _ = 1 to 2 do
    let { c; m; _ } = open_function [] in
    set_type_checks false c;
    (match optimise "default<O2>" m with
     | () -> fail "a block with no terminator was optimised"
     | exception Misuse { cause = Fatal; message; _ } -> check_contains "it crashed" message);
    check_misuse "Llvm.string_of_llmodule" "fatal error" (fun () -> string_of_llmodule m)
  done;
  optimise "default<O2>" (parse "define void @f() { ret void }");
  match Unix.fork () with
  | 0 -> print_int (Obj.obj (Obj.field (Sys.opaque_identity (Obj.repr 0)) 0)); Unix._exit 0
  | child -> check "it ends the process" (snd (Unix.waitpid [] child) = Unix.WSIGNALED Sys.sigsegv)

let () = test "fatal errors: a crash shows LLVM's stack trace once asked" @@ fun () ->
  let crash () =
    match Unix.fork () with
    | 0 -> enable_pretty_stacktrace (); Unix.kill (Unix.getpid ()) Sys.sigabrt; Unix._exit 0
    | child -> ignore (Unix.waitpid [] child)
  in
  compile_fatally ();
  let trace = stderr_of crash in
  check_contains "PLEASE submit a bug report" trace;
  check "it names no pass of the earlier fatal error" (not (contains trace "Running pass"))

let () = test "options: a command-line option reaches the passes" @@ fun () ->
  parse_command_line_options [| "test"; "-pass-remarks=inline" |];
  let m = parse "define void @small() { ret void }  define void @f() { call void @small() ret void }" in
  check_contains "inlined into" (stderr_of (fun () -> optimise "inline" m))

(* [read] blocks inside LLVM, without the runtime lock, until [release] is called. *)
let with_blocked_read f =
  let source, sink = Unix.pipe () in
  Unix.dup2 source Unix.stdin;
  f ~read:MemoryBuffer.of_stdin ~release:(fun () -> ignore (Unix.write_substring sink "x" 0 1); Unix.close sink)

let () = test "threads: another runs during a long call" @@ fun () ->
  with_blocked_read @@ fun ~read ~release ->
  let other = Thread.create (fun () -> Thread.delay 0.05; release ()) () in
  check_string "x" (MemoryBuffer.as_string (read ()));
  Thread.join other

let large_module () =
  let define = Printf.sprintf {|
define i32 @f%d(i32 %%x) {
  %%slot = alloca i32
  store i32 %%x, ptr %%slot
  %%result = load i32, ptr %%slot
  ret i32 %%result
}|} in
  parse (String.concat "" (List.init (scaled 300) define))

let () = test "threads: a busy context raises, and works afterwards" @@ fun () ->
  let m = large_module () and refused = ref false in
  let machine = machine () and c = module_context m in
  let worker = Thread.create (fun () -> while not !refused do optimise ~machine "default<O2>" m done) () in
  while not !refused do
    (try ignore (i32_type c) with Misuse { cause = Busy; _ } -> refused := true);
    Thread.yield ()
  done;
  Thread.join worker;
  check_valid m

let () = test "threads: separate contexts compile at once" @@ fun () ->
  let compiled () = let m = large_module () in optimise "default<O2>" m; string_of_llmodule m in
  let results = Array.make 4 "" in
  List.iter Thread.join (List.init 4 (Thread.create (fun n -> results.(n) <- compiled ())));
  Array.iter (check_string (compiled ())) results

let () = test "signals: an interrupt in a long call leaves everything usable" @@ fun () ->
  let m = large_module () and machine = machine () in
  let previous = Sys.signal Sys.sigvtalrm (Sys.Signal_handle (fun _ -> raise Sys.Break)) in
  for _ = 1 to 5 do
    try
      ignore (Unix.setitimer Unix.ITIMER_VIRTUAL { it_interval = 0.; it_value = 0.005 });
      while true do optimise ~machine "default<O2>" m done
    with Sys.Break -> check_valid m
  done;
  Sys.set_signal Sys.sigvtalrm previous

let () = run "threads"
