(* What changes when the suites run under an emulator. *)

(* Each skipped test's suite, and how its name starts. *)
let skipped =
  [ (* The emulator's own memory counts as the program's. *)
    ("kaleidoscope", "repl: memory is flat");
    (* Qemu ignores a limit on memory. *)
    ("faults", "hosts: memory that runs out"); ("faults", "hosts: sixteen threads");
    (* The host's debugger would see the emulator. *)
    ("kaleidoscope", "debugger:") ]

let skips ~suite name = List.exists (fun (own, prefix) -> own = suite && String.starts_with ~prefix name) skipped

(* An emulator translates LLVM's code anew in each child, so only the tests that change their process get one. *)
let forks ~suite = suite = "faults"
