(** Writes instructions and blocks. *)

open Syntax
open Write_value

val operation : operation writer
val terminator : terminator writer

val instruction : indent:string -> 'op writer -> 'op instruction writer
(** [instruction ~indent op] writes a line for each debug record, then the instruction with no newline. *)

val block : block writer
