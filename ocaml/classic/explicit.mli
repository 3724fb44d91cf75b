(** {1 LLVM 15's additions}
    Each casts its pointer to the type that it is told. *)

include Suffixed.S with type llvalue := Llvalue.t and type lltype := Lltype.t
(** @inline *)
