(** {1 LLVM 15's additions}
    One that is told a type casts its pointer to it. *)

include Suffixed.S with type llvalue := Llvalue.t and type lltype := Lltype.t
(** @inline *)
