(** The tokens of IR text, as far as its types need them. *)

type t =
  | Word of string
  | Number of int
  | Local of name
  | Global of name
  | Sign of char
  | Ellipsis
  | Other
  | End

and name = Name of string | Numbered of string

val next : Lexing.lexbuf -> t
(** [next lexbuf] is the next token of a text that LLVM has accepted. *)
