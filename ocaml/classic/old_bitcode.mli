(** The old types in bitcode. *)

val read : Llvm.llcontext -> string -> Old_ir.t
(** [read c bytes] is what [bytes] state, which LLVM must have accepted. Bitcode from before LLVM 5 has no table of
    names, and so gives no symbols. *)
