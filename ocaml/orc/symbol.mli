(** What a piece of code defines, and what it needs from others. *)

type kind = Function of Shape.t | Closure of Shape.t | Variable | Unknown
type definition = { name : string; kind : kind; is_weak : bool }

(** What a module's IR says of a function that it only declares, or whose definition may be replaced. A call whose
    result is unused is [void]. *)
type expectation = { declared : Shape.t; calls : Shape.t list }

type expectations = (string, expectation) Hashtbl.t
type use = { needed : string; expected : expectation option; is_optional : bool }

val binding : Llvm.llvalue -> [ `Local | `Declared | `Strong | `Weak ]
(** [binding global] is how other modules see it. *)

val defined : Llvm.llmodule -> Llvm.llvalue list
(** [defined m] are the globals that other modules can see in [m]. *)

val definition : Host.t -> Llvm.llvalue -> definition
(** [definition host global] describes a global that other modules can see. *)

val name : Host.t -> Llvm.llvalue -> string
(** [name host global] is its symbol, without the host's prefix. One that lacks the prefix starts with a byte of 1. *)

val expectations : Host.t -> Llvm.llmodule -> expectations
(** [expectations host m] is the expectations of [m], by symbol. *)

val of_object : ?expectations:expectations -> (string * bool * bool) list -> definition list * use list
(** [of_object symbols] divides an object file's symbols into definitions and uses. A weak definition is also a use, as
    another may replace it. *)

val is_made_by_linker : string -> bool
(** [is_made_by_linker name] holds for a symbol that no code defines, such as the start of a section. *)
