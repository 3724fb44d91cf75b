(* Without ctypes there is no [Llvm_executionengine]. *)

let register () = Harness.skip Ctypes "memory: execution engines"
