(** {1 Printers}

    These print IR for [Format]'s [%a], and toplevels use them. They do not raise: for a handle that is dead or
    busy, they print why in angle brackets. *)

val pp_llmodule : Format.formatter -> llmodule -> unit [@@ocaml.toplevel_printer]
(** Prints a module as a [.ll] file. *)

val pp_lltype : Format.formatter -> lltype -> unit [@@ocaml.toplevel_printer]
(** Prints a type. *)

val pp_llvalue : Format.formatter -> llvalue -> unit [@@ocaml.toplevel_printer]
(** Prints a value, and a function with its body. *)

val pp_llbasicblock : Format.formatter -> llbasicblock -> unit [@@ocaml.toplevel_printer]
(** Prints a block with its instructions. *)
