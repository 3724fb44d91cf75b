(** Names that the JIT makes from the user's, and that no message shows. *)

val name : tag:string -> string -> string
(** [name ~tag base] is [base] marked with [tag], which has only digits, small letters and underscores. *)

val thread_local : string -> string
(** [thread_local name] is the symbol of that thread-local variable, as the JIT emulates their storage. *)

val as_written : string -> string
(** [as_written message] has the user's own name in place of each of these. *)
