(** Text to tokens, by LLVM's rules. Positions hold only an offset; lines are counted on an error. *)

val max_depth : int
(** How deep brackets may nest. *)

val create : unit -> Lexing.lexbuf -> Grammar.token
(** [create ()] is a lexer for one text. The lexer raises {!Check.Expected} at text that is not a token. *)
