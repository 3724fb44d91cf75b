(* What changes when the suites run under valgrind. Tests are given by their suite and the start of their name. *)

(* They repeat, at length, what other tests do. *)
let too_slow =
  [ ("analyses", "opt: features."); ("fuzz", "random analyses"); ("fuzz", "random surgery"); ("fuzz", "random classic") ]

(* After a fatal error, LLVM frees nothing of what it was doing. *)
let fatal =
  [ ("corpus", "misuse/bad-data-layout"); ("disassembler", "create: what does not exist"); ("faults", ""); ("fuzz", "");
    ("object", "errors: a damaged file"); ("orc", "errors: a fatal one"); ("passbuilder", "run: instcombine need not");
    ("passbuilder", "run: an error of a pass"); ("target", "options: WebAssembly's");
    ("target", "machine: what the target lacks"); ("target", "machine: GlobalISel fails");
    ("target", "layout: refusals"); ("target", "emit: a processor that cannot"); ("target", "emit: an error that LLVM");
    ("target", "llc: a module's code model"); ("threads", "fatal errors:") ]

(* The child of a fork loses what the other threads had. *)
let forking =
  List.map (fun name -> ("orc", name))
    [ "fork:"; "programs:"; "linking: a handler for fork"; "cache: the key has"; "cache: processes" ]

(* These have a run of their own, with no search for leaks. *)
let leaking = fatal @ forking

(* The back ends of PowerPC and WebAssembly change, for the whole process, how many cases a jump table needs. Each of
   these tests therefore keeps a child of its own. *)
let isolated =
  List.map (fun name -> ("target", name))
    [ "machine: the level and the ABI"; "options: WebAssembly's"; "llc: WebAssembly"; "llc: XCOFF"; "llc: object files";
      "llc: a machine's features"; "llc: a machine keeps nothing"; "options: function and data"; "options: split DWARF" ]
