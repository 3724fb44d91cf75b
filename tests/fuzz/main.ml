let () =
  Coverage.register ();
  Findings.register ();
  Sweep.register ();
  Intrinsics.register ();
  Random_calls.register ();
  Random_calls.(register ~name:"random analyses" ~seeds:1 ~topic:analyses) ();
  Inside_passes.register ();
  Harness.run "fuzz"
