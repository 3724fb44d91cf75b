(** The old types in IR text. *)

val read : Llvm.llcontext -> string -> Old_ir.t
(** [read c text] is what [text] states, which LLVM must have accepted. *)
