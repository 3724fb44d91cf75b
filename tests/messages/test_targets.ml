open Llvm_target
open Harness

let cured cure = check_raises [ "Llvm_target.Error"; cure ]

let () = test "targets: a wrong triple or processor" @@ fun () ->
  cured "Target.default_triple ()" (fun () -> Machines.target "");
  cured "a triple has the form" (fun () -> Machines.target "x86-64");
  cured "Target.host_cpu_name ()" (fun () ->
      TargetMachine.create ~triple:Machines.x86 ~cpu:"native" Machines.(target x86))
