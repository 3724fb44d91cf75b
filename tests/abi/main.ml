let () = Harness.run "abi"
