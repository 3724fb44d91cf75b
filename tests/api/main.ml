let () = Harness.run "api"
