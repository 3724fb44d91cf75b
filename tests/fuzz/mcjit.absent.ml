(* Without ctypes there is no [llvm.executionengine] to call. *)

let unreached_stubs = []
let all = []
let supplies = []
