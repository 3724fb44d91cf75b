(** Tables of results that are computed once. *)

val find : ('key, 'a) Hashtbl.t -> 'key -> (unit -> 'a) -> 'a
(** [find table key compute] is the entry for [key], which [compute] makes if there is none. *)

val through :
  find:('table -> 'key -> 'a option) -> add:('table -> 'key -> 'a -> unit) -> 'table -> 'key -> (unit -> 'a) -> 'a
(** [through ~find ~add] is {!val-find} for another kind of table. *)
