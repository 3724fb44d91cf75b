let () = Harness.run "corpus"
