(** Namespaces of symbols. [Llvm_orc.Dylib] documents those that it exports. *)

type t = State.dylib

val register : State.jit -> string -> t
(** [register jit name] records a dylib that ORC already has. *)

val search_order : t -> string list
(** [search_order dylib] is the names of ORC's dylibs in which [dylib] looks for a symbol. *)

val or_main : State.jit -> t option -> t
(** [or_main jit dylib] is [dylib], after checking that it belongs to [jit]. For [None] it is the main dylib. *)

val main : State.jit -> t
val create : State.jit -> string -> t
val find : State.jit -> string -> t option
val name : t -> string
val set_link_order : t -> t list -> unit
val load_shared_library : t -> string -> unit
val load_static_library : t -> string -> unit
val add_generator : t -> (string -> unit) -> unit
val clear : t -> unit
