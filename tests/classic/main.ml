let () =
  Programs.answers "answers/answers.exe";
  Programs.typed "typed/typed.exe";
  Programs.microc "microc/microc.exe" ~lli:(Tools.path "lli");
  Harness.run "classic"
