let () =
  Coverage.register ();
  Findings.register ();
  Sweep.register ();
  Intrinsics.register ();
  Random_calls.register ();
  Inside_passes.register ();
  Harness.run "fuzz"
