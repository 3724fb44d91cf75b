(** Checks that a module calls a function with the type that another module defines it with. *)

val check : Host.t -> user:string -> Symbol.use -> Symbol.kind -> unit
(** [check host ~user use defined] refuses a call that cannot be right, and warns of one that is only suspect. *)
