(** The words of the language, as tokens. *)

val keywords : (Grammar.token * string) list
(** The words that have a token to themselves. *)

val token : string -> Grammar.token
(** [token word] is the token of a reserved word, or else [WORD word]. *)
