(** What a piece of code defines, and what it needs from others. *)

type kind = Function of Shape.t | Closure of Shape.t | Variable | Unknown
type definition = { name : string; kind : kind; is_weak : bool }
type use = { needed : string; declared : kind; is_optional : bool }

val definitions : layout:string -> Llvm.llmodule -> definition list
(** [definitions ~layout m] are the symbols that other modules can see in [m]. *)

val uses : layout:string -> Llvm.llmodule -> use list
(** [uses ~layout m] are the symbols that [m] refers to and another module may define. *)

val iter_defined : (string -> Llvm.llvalue -> unit) -> Llvm.llmodule -> unit
(** [iter_defined f m] gives [f] the name and the global of each of the {!definitions}. *)
