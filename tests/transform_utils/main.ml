let () = Harness.run "transform_utils"
