(** Writes what a module holds. *)

open Write_value

val item : Syntax.item writer
(** [item] writes one item, with no final newline. *)

val module_ : Syntax.module_ writer
