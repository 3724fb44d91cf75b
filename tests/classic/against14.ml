(* What the classic programs are expected to print is what they print on LLVM 14. *)

let () =
  Programs.answers "answers/answers14.exe";
  Programs.typed "typed/typed14.exe";
  Programs.microc "microc/microc14.exe" ~lli:"lli-14";
  List.iter Programs.kaleidoscope [ "kaleidoscope/kaleidoscope14.exe"; "kaleidoscope/kaleidoscope.exe" ];
  Harness.run "classic and LLVM 14"
