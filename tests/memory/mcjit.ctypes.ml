open Llvm_executionengine

let register () = Resident.flat ~quick:300 "disposed: execution engines" @@ fun () ->
  let context = Llvm.create_context () in
  Harness.check "the host has a back end" (initialize ());
  fun () ->
    let engine = create (Fixture.parse ~context "define void @f() { ret void }") in
    run_static_ctors engine;
    dispose engine
