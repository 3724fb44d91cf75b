(** Reads the old types, with their pointees, from bitcode. *)

val read : Llvm.llcontext -> string -> Old_ir.t
(** [read c bytes] is the types that the bitcode [bytes] states. LLVM must already have accepted [bytes]. Bitcode from
    before LLVM 5 has no table of names, and so gives no symbols. *)
