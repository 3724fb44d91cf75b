(** Printers for [Format], documented in {!Llvm}. *)

val pp_llmodule : Format.formatter -> Raw.llmodule -> unit
val pp_lltype : Format.formatter -> Raw.lltype -> unit
val pp_llvalue : Format.formatter -> Raw.llvalue -> unit
val pp_llbasicblock : Format.formatter -> Raw.llbasicblock -> unit
