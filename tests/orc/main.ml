let () = Harness.run "orc"
