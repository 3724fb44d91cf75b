(** Writes what a module holds. *)

open Write_value

val item : Syntax.item writer
(** With no last newline. *)

val module_ : Syntax.module_ writer
