(** Whether a module calls a function as another defines it. *)

val check : user:string -> Symbol.use -> Symbol.kind -> unit
(** [check ~user use defined] refuses a call that cannot be right, and warns of one that is only suspect. *)
