(** Checks that a module calls a function with the type that another module defines it with. *)

val check : user:string -> Symbol.use -> Symbol.kind -> unit
(** [check ~user use defined] refuses a call that cannot be right, and warns of one that is only suspect. *)
