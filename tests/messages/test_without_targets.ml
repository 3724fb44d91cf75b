(* This file's name sorts last, so it is linked first. Under valgrind the tests share one process. *)

open Harness

let () = test "targets: none is registered" @@ fun () ->
  check_raises [ "Llvm_target.Error"; "(no targets are registered); first call Llvm_all_backends.initialize ()" ]
    (fun () -> Llvm_target.Target.by_triple Machines.x86)
