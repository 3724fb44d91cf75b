(* Without ctypes there is no [llvm.executionengine] to call. *)

let () = Harness.skip Ctypes "fuzz: Llvm_executionengine"
let unreached_stubs = []
let all = []
let supplies = []
