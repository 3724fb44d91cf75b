(** Operations on a JIT as a whole. *)

open State

val new_life : unit -> life
(** [new_life ()] is alive, with no call in it. *)

val fresh_id : jit -> int
(** [fresh_id jit] is a number that [jit] has not given before. *)

val kill_all : jit -> Llvm.Cause.t * string -> unit
(** [kill_all jit death] makes each of its functions raise. *)

val operation : string -> jit -> (unit -> 'a) -> 'a
(** [operation name jit f] is [f ()], with [jit] alive and to this thread alone, raising in that name. *)

val check_owner : jit -> dylib -> unit
(** [check_owner jit dylib] refuses a dylib of another JIT. *)
