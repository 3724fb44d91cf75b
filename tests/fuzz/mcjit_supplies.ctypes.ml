(* What the functions of [llvm.executionengine] take. Dune puts their catalogue before this. *)

let storage = Ctypes.(allocate_n int64_t ~count:64)

let add_engine world =
  let m = Fixture.parse ~context:world.World.context Samples.harmless in
  ignore (Llvm_executionengine.initialize ());
  World.add world "Llvm_executionengine.llexecutionengine" (Llvm_executionengine.create m);
  World.add_module world m

let supplies =
  [ ("Llvm_executionengine.llexecutionengine", add_engine);
    ("Ctypes.typ", fun world -> World.add world "Ctypes.typ" Ctypes.(ptr void));
    ("Ctypes.ptr", fun world -> List.iter (World.add world "Ctypes.ptr") Ctypes.[ to_voidp storage; null ]) ]
