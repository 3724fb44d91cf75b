(** Reads the old types, with their pointees, from IR text. *)

val read : Llvm.llcontext -> string -> Old_ir.t
(** [read c text] is the types that [text] states. LLVM must already have accepted [text]. *)
