let () = Harness.run "analyses"
