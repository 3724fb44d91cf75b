(** The execution engine, for the values of LLVM 14's interface. It is available only if [llvm.executionengine] is, and
    that needs ctypes. *)

include module type of struct include Llvm_executionengine end

val add_global_mapping : Llvalue.t -> 'a Ctypes.ptr -> llexecutionengine -> unit
val find_function : string -> llexecutionengine -> Llvalue.t option
val run_function_as_main : Llvalue.t -> string array -> string array -> llexecutionengine -> int
