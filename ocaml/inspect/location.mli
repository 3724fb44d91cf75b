(** Places in the source, from debug information. *)

type t = {
  directory : string;
  file : string;  (** As the compiler was given it: absolute, or relative to [directory]. *)
  line : int;  (** 0 for code that does not come from any single line. *)
  column : int;  (** 0 if unknown. *)
  inlined_at : t option;  (** The call that this code was inlined in place of. *)
}

val of_value : Llvm.llvalue -> t option
(** [of_value v] is where an instruction, a function or a global variable comes from. *)

val to_string : t -> string
(** [to_string place] is [file:line:column], without the column if it is unknown. *)
