(** Writes names, types, values, metadata and attributes. Every writer suits [%a] in [Printf.bprintf]. *)

open Syntax

type 'a writer = Buffer.t -> 'a -> unit

(** {1 Combinators} *)

val separated : string -> 'a writer -> 'a list writer
(** [separated between write] writes the elements with [between] between them. *)

val commas : 'a writer -> 'a list writer
(** [commas] is [separated ", "]. *)

val each : string -> 'a writer -> 'a list writer
(** [each before write] writes [before], then the element, for every element. *)

val optional : string -> 'a writer -> 'a option writer
(** [optional before write] is {!each} for an option. *)

val only_if : string -> bool writer
(** [only_if text] writes [text] if it is given [true]. *)

val open_list : 'a writer -> ('a list * bool) writer
(** [open_list write] writes a list in parentheses, which ends in [...] if the flag is set. *)

val keyword : 'a Spelling.t -> 'a writer
(** [keyword table] writes a keyword of [table]. *)

(** {1 Words} *)

val int : int writer
val integer : integer writer
val quoted : string writer

val bare_name : name writer
(** A name without its sigil, quoted if it must be. *)

val local : name writer
val global : name writer
val metadata_name : string writer

(** {1 Trees} *)

val address_space : address_space writer
val typ : typ writer
val value : value writer
val operand : operand writer
val gep_operands : gep writer
val metadata : metadata writer
val attachment : attachment writer

(** {1 Modifiers}

    Each of these writes a space before every word, and nothing for a default. *)

val flags : Keyword.Flag.t list writer
val convention : Keyword.Convention.t writer
val attributes : attribute list writer
