(** Hidden names: symbols that the JIT derives from the user's names. Messages show the user's name instead. *)

val name : tag:string -> string -> string
(** [name ~tag base] is [base] marked with [tag], which has only digits, small letters and underscores. *)

val thread_local : string -> string
(** [thread_local name] is the symbol of that thread-local variable, as the JIT emulates their storage. *)

val as_written : string -> string
(** [as_written message] is [message] with the user's own name in place of each hidden name. *)
