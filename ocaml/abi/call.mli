(** Calls of C functions. *)

open Llvm

val build :
  Lowering.options -> unwind:llbasicblock option -> lltype -> llvalue -> llvalue array -> string -> llbuilder -> llvalue
(** [build options ~unwind natural callee arguments name b] is {!Llvm_abi.build_call}, or {!Llvm_abi.build_invoke} if
    there is a block to [unwind] to. *)
