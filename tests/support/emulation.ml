(* What changes when the suites run under an emulator. Tests are given by their suite and the start of their name. *)

let skipped =
  [ (* The emulator's own memory counts as the program's. *)
    ("kaleidoscope", "repl: memory is flat");
    (* Qemu ignores a limit on memory. *)
    ("faults", "hosts: memory that runs out"); ("faults", "hosts: sixteen threads");
    (* On AArch64, OCaml 4 cannot raise Stack_overflow when the stack ends inside any C function. *)
    ("api", "uses: a recursion round a cycle"); ("orc", "closures: recursion through compiled code may be deep");
    (* The host's gcc would find the wrong linker, and the host's linker cannot load a plugin. *)
    ("abi", "gcc: x86_64"); ("passes", "plugin: ld.lld");
    (* Each starts a program, which takes over a second. *)
    ("kaleidoscope", "language:");
    (* These take minutes. The random tester calls the same functions. *)
    ("fuzz", "sweep"); ("fuzz", "inside sweep"); ("fuzz", "folding"); ("fuzz", "intrinsics") ]

(* These change their process, so that the next test would print noise or prove less. *)
let isolated =
  [ ("faults", ""); ("passes", "observe: -time-passes"); ("passes", "remarks: the handler gets only");
    ("miniml", "run: closures") ]
