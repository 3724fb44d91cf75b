(** The verifier, for the values of LLVM 14's interface. *)

include module type of struct include Llvm_analysis end

val verify_function : Llvalue.t -> bool
val function_report : Llvalue.t -> string option
val assert_valid_function : Llvalue.t -> unit
val view_function_cfg : Llvalue.t -> unit
val view_function_cfg_only : Llvalue.t -> unit
