(** Finding a symbol, compiling all that it needs, and handing that to ORC. *)

open State

val depend : code -> on:code -> unit
(** [depend code ~on] records that [code] can no longer be called once [on] is removed. *)

val read_object : ?expectations:Symbol.expectations -> dylib -> string -> Symbol.definition list * prepared
(** [read_object dylib bytes] is what an object file defines, and how to link it. It runs under the lock. *)

val with_address :
  ?check:(Symbol.kind -> unit) -> dylib -> string -> (int64 -> (Symbol.definition * code) option -> 'a) -> 'a
(** [with_address dylib name use] compiles [name] without the lock. Then, under the lock, it links the code and calls
    [use] with the symbol's address. [use] also gets the definition, unless the symbol comes from a library or the
    process. [check] may reject the symbol beforehand. *)
