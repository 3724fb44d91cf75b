let () = Harness.run "inspect"
