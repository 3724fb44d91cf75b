(** Loading this into a toplevel makes it print modules, types, values and blocks as IR. *)
