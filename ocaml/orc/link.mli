(** Finding a symbol, and handing ORC all that it needs. *)

val depend : State.code -> on:State.code -> unit
(** [depend code ~on] records that [code] dies with [on]. *)

val address : ?check:(Symbol.kind -> unit) -> State.dylib -> string -> int64 * (Symbol.definition * State.code) option
(** [address dylib name] compiles [name], and gives its definition unless it is
    a library's or the process's. [check] may refuse it before it is compiled. *)
