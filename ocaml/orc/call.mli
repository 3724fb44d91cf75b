(** Calling compiled code. [Llvm_orc] documents each of these. *)

open State

val get_function : ?dylib:dylib -> ?release_lock:bool -> jit -> string -> ('a -> 'b) Signature.t -> 'a -> 'b
val lookup : ?dylib:dylib -> jit -> string -> nativeint
val run_constructors : ?dylib:dylib -> jit -> unit
val run_destructors : ?dylib:dylib -> jit -> unit
