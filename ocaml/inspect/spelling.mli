(** Suggestions for misspelt names. *)

val nearest : string -> string array -> string
(** [nearest word names] is the first of [names], which is not empty, that the fewest edits make of [word]. *)
