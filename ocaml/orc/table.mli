(** A dylib's table of symbols. All of it runs under the JIT's lock. *)

open State

val in_force : dylib -> string -> (Symbol.definition * code) option
(** [in_force dylib name] is the definition that code in [dylib] would link to, from it or its link order. *)

val renamed : dylib -> string -> string option
(** [renamed dylib name] is a symbol such as [name.1], which is what LLVM calls a second global of that name. *)

val check_free : dylib -> Symbol.definition list -> unit
(** [check_free dylib definitions] raises if one of the names is already taken. *)

val define : code -> Symbol.definition -> unit
val undefine : code -> Symbol.definition -> unit

val settle : code -> Symbol.definition list -> unit
(** [settle code actual] replaces the symbols of [code], which came from its IR, with [actual], those of its object
    file. *)
