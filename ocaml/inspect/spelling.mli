(** Suggestions for misspelt names. *)

val nearest : string -> string array -> string
(** [nearest word names] is the name in [names] with the least edit distance from [word], or the first such name.
    [names] must not be empty. *)
