(** Constants. Globals are constants too. *)

val view : Llvm.llvalue -> View.constant
(** [view c] is what the constant [c] is, with its parts. *)
