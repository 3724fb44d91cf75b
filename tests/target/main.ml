let () = Harness.run "target"
