(** The names of intrinsics, which spell out the types that they take. *)

val modern : string -> string
(** [modern name] is the modern name for an intrinsic of LLVM 14. Any other name is returned unchanged. *)
