let () =
  Coverage.register ();
  Findings.register ();
  Sweep.register ();
  Random_calls.register ();
  Harness.run "fuzz"
