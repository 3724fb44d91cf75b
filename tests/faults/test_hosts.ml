(* Little memory, other allocators, and an OCaml that follows frame pointers. *)

open Llvm
open Harness
open Fixture
open Common

let () = native_test "hosts: memory that runs out in a long call raises, and other contexts go on" @@ fun () ->
  let machine = Machines.(machine x86) in
  (* A call that fails keeps the memory that it took, which may be nearly all, so each step gets some more. *)
  let allow step = Limits.address_space (megabytes (1500 + (500 * step))) in
  for step = 1 to 2 do
    allow step;
    let m = parse "@large = global { i8, [8000000000 x i8] } { i8 1, [8000000000 x i8] zeroinitializer }" in
    let machine = Machines.(machine x86) in
    check_fatal "out of memory" (fun () -> Machines.emit ObjectFile machine m);
    check_fatal "unusable" (fun () -> string_of_llmodule m)
  done;
  allow 3;
  check_contains "ret" (Machines.assembly machine "define void @f() { ret void }")

let () = native_test "hosts: sixteen threads build and print in 2 GB of address space" @@ fun () ->
  Limits.address_space (2_000_000 * 1024);
  let printed = Atomic.make 0 and ended = Atomic.make 0 and finish = Mutex.create () in
  let build_and_print count =
    let { f; b; m; _ } = open_function [ "x", i32_type ] in
    for _ = 1 to count do ignore (build_neg (param f 0) "" b) done;
    ignore (build_ret_void b);
    check_ir "i32 %x" (param f 0);
    check_valid m
  in
  let work () =
    (match build_and_print 100 with () -> Atomic.incr printed | exception _ -> ());
    Atomic.incr ended;
    Mutex.lock finish;
    Mutex.unlock finish
  in
  Mutex.lock finish;
  let threads = List.init 16 (fun _ -> Thread.create work ()) in
  while Atomic.get ended < 16 do Thread.delay 0.01 done;
  check_int 16 (Atomic.get printed);
  build_and_print 300_000;
  let c = create_context () in
  let deep = List.fold_left (fun ty _ -> array_type ty 1) (i8_type c) (List.init 100_000 Fun.id) in
  check_int 600_002 (String.length (string_of_lltype deep));
  Mutex.unlock finish;
  List.iter Thread.join threads

(* jemalloc, tcmalloc and mimalloc put small objects 8 bytes apart. make test-jemalloc is the run that counts. *)
let () = test "hosts: objects of each class that are made in a row all stay alive" @@ fun () ->
  let in_a_row make use =
    let made = List.init 100 make in
    check_int 100 (List.length (List.sort_uniq compare made));
    List.iter (fun one -> ignore (use one)) made
  in
  let c = create_context () in
  in_a_row (fun _ -> create_context ()) dispose_context;
  in_a_row (fun _ -> create_module c "") dispose_module;
  in_a_row (fun i -> integer_type c (i + 1)) integer_bitwidth;
  in_a_row (const_int (i32_type c)) type_of;
  in_a_row (fun i -> value_as_metadata (mdstring c (string_of_int i))) (metadata_as_value c);
  in_a_row (fun _ -> Llvm_debuginfo.temporary_mdnode c [||]) (metadata_as_value c);
  in_a_row (fun i -> create_enum_attr c "dereferenceable" (Int64.of_int (i + 1))) repr_of_attr;
  in_a_row (fun _ -> MemoryBuffer.of_string "") MemoryBuffer.dispose;
  in_a_row (fun _ -> Llvm_passbuilder.create_passbuilder_options ()) Llvm_passbuilder.dispose_passbuilder_options

(* On OCaml 5 this grows the stack, which moves it. *)
let recurse () = check_int 10_000 (List.fold_right ( + ) (List.init 10_000 (fun _ -> 1)) 0)

let () = test "hosts: a diagnostic handler grows OCaml's stack" @@ fun () ->
  let c = create_context () and calls = ref 0 in
  set_diagnostic_handler c (Some (fun _ -> recurse (); incr calls));
  check_raises [ "Error" ] (fun () -> Llvm_bitreader.parse_bitcode c (MemoryBuffer.of_string "junk"));
  check_int 1 !calls

let () = test "hosts: a fatal-error handler grows OCaml's stack" @@ fun () ->
  install_fatal_error_handler (fun reason -> recurse (); prerr_endline ("heard " ^ reason));
  let status, printed = outcome_of (fun () -> Llvm_analysis.assert_valid_module (open_function []).m) in
  check "the process aborts" (status = WSIGNALED Sys.sigabrt);
  check_contains "heard Broken module" printed;
  let text = "define i32 @f(i32 %x) { %r = call i32 @llvm.x86.sse42.crc32.32.32(i32 %x, i32 %x) ret i32 %r }" in
  let compile () = check_fatal "Cannot select" (fun () -> Machines.(assembly (machine x86) text)) in
  check_contains "heard Cannot select" (stderr_of compile)
