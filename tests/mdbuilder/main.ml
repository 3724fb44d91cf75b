let () = Harness.run "mdbuilder"
