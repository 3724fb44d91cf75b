(** The words of the language, as tokens. *)

val keywords : (Grammar.token * string) list
(** The words that each have a token of their own. *)

val token : string -> Grammar.token
(** [token word] is the token of a reserved word, or else [WORD word]. *)
