(* The tests that valgrind would take too long over: each one's suite, and how its name starts. *)

let too_slow =
  [ (* Most of their time is spent in LLVM's own passes and back ends. *)
    ("analyses", "opt: features.");
    ("target", "llc: ELF"); ("target", "llc: COFF"); ("target", "llc: Mach-O"); ("target", "llc: WebAssembly");
    ("target", "llc: XCOFF"); ("target", "llc: object files"); ("target", "llc: a machine's features");
    ("target", "llc: a module with no triple"); ("target", "llc: a module's code model");
    (* They repeat, at length, what other tests do. *)
    ("api", "intrinsics: each overloaded one");
    ("fuzz", "random analyses"); ("fuzz", "random surgery");
    ("inspect", "metadata: cycles, and operands of the wrong class");
    ("mdbuilder", "tuples: 300,000 elements"); ("mdbuilder", "cycles: a doubly linked list") ]

let skips ~suite name = List.exists (fun (own, prefix) -> own = suite && String.starts_with ~prefix name) too_slow
