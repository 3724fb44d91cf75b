(** The names of intrinsics, which spell out the types that they take. *)

val modern : string -> string
(** [modern name] is today's name for an intrinsic of LLVM 14, and any other name itself. *)
