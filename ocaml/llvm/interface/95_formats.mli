(** {1 Printers}

    These print IR for [Format]'s [%a], and toplevels use them. They do not raise: for a handle that is dead, or whose
    context is busy, they print the reason in angle brackets. *)

val pp_llmodule : Format.formatter -> llmodule -> unit [@@ocaml.toplevel_printer]
(** [pp_llmodule ppf m] prints [m] as the text of a [.ll] file. *)

val pp_lltype : Format.formatter -> lltype -> unit [@@ocaml.toplevel_printer]
(** [pp_lltype ppf ty] prints [ty] as IR. *)

val pp_llvalue : Format.formatter -> llvalue -> unit [@@ocaml.toplevel_printer]
(** [pp_llvalue ppf v] prints [v] as IR. A function is printed with its body. *)

val pp_llbasicblock : Format.formatter -> llbasicblock -> unit [@@ocaml.toplevel_printer]
(** [pp_llbasicblock ppf bb] prints [bb] with its instructions. *)
