(** Says in words which tokens the grammar would have taken. *)

val describe : (Grammar.token -> bool) -> string
(** [describe acceptable] is a phrase such as ["a type or `)`"]. *)
