(** Tables of results that are computed once. *)

val find : ('key, 'a) Hashtbl.t -> 'key -> (unit -> 'a) -> 'a
(** [find table key compute] is the entry for [key], which [compute] makes if there is none. *)
