(* This file's name sorts first. Under valgrind the tests share a process, and the others register targets. *)

open Harness

let () = test "targets: none is registered" @@ fun () ->
  check_raises [ "Llvm_target.Error"; "(no targets are registered); first call Llvm_all_backends.initialize ()" ]
    (fun () -> Llvm_target.Target.by_triple Machines.x86)
