(** The checks that the lexer and the grammar make, beyond the order of tokens. Each function takes the position to
    report, and raises {!Expected} if its check fails. *)

open Keyword
open Syntax

exception Expected of Lexing.position * string
(** What should have been at that position. *)

val expected : Lexing.position -> string -> 'a
(** [expected at what] raises {!Expected}. *)

val keyword : 'a Spelling.t -> Lexing.position -> string -> 'a
(** [keyword table at word] is the keyword of [table] that is written [word]. *)

val natural : Lexing.position -> integer -> int
(** [natural at n] is [n], an unsigned integer of 32 bits. *)

val unsigned64 : Lexing.position -> integer -> int64
(** [unsigned64 at n] is the bits of [n], an unsigned integer of 64 bits. *)

val alignment : Lexing.position -> integer -> int
(** [alignment at n] is [n], a power of two up to 2{^32}. *)

val flags : Flag.t list -> Lexing.position -> Flag.t list -> Flag.t list
(** [flags allowed at given] is [given], all of which must be among [allowed]. *)

val fast_math : Flag.t list
(** The fast-math flags. *)

val binary_flags : Binary.t -> Flag.t list
(** The flags that an operator takes. *)

val cast_flags : Cast.t -> Flag.t list
(** The flags that a conversion takes. *)

val constant_operator : 'a Spelling.t -> 'a list -> Lexing.position -> 'a -> 'a
(** [constant_operator table allowed at op] is [op], if a constant expression may still use it. *)

val record : Lexing.position -> Record_kind.t -> metadata list -> debug_record
(** [record at kind operands] checks the number of operands. *)

val node :
  Lexing.position * Lexing.position -> string -> (Lexing.position * name * Lexing.position * field_value) list ->
  metadata
(** [node (start, close) class_ fields] is a specialised metadata node. It checks that each field belongs to the class,
    is given once and has the right kind of value, and that no required field is missing. *)
