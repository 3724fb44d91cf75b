let () = Harness.run "faults"
