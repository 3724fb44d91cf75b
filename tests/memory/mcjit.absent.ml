(* Without ctypes there is no [Llvm_executionengine]. *)

let register () = ()
