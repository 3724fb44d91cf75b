(** {1 LLVM 15's additions}

    A function that takes a type casts its pointer argument so that it points to that type. *)

include Suffixed.S with type llvalue := Llvalue.t and type lltype := Lltype.t
(** @inline *)
