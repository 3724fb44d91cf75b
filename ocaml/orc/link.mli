(** Finding a symbol, compiling all that it needs, and handing that to ORC. *)

open State

val depend : code -> on:code -> unit
(** [depend code ~on] records that [code] dies with [on]. *)

val read_object : ?expectations:Symbol.expectations -> dylib -> string -> Symbol.definition list * prepared
(** [read_object dylib bytes] is what an object file defines, and how to link it. It runs under the lock. *)

val with_address :
  ?check:(Symbol.kind -> unit) -> dylib -> string -> (int64 -> (Symbol.definition * code) option -> 'a) -> 'a
(** [with_address dylib name use] compiles [name] without the lock. Under the lock, it links it, and gives [use] its
    address, and its definition unless it is a library's or the process's. [check] may refuse it beforehand. *)
