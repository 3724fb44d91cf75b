let () =
  Signatures.register ();
  Coverage.register ();
  C_api.register ();
  Harness.run "completeness"
