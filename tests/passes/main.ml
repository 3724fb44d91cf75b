let () =
  List.iter (fun register -> register ())
    [ Test_pipelines.register; Test_mistakes.register; Test_runtime.register; Test_observing.register;
      Test_plugins.register ];
  Harness.run "passes"
