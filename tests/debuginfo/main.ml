let () = Harness.run "debuginfo"
