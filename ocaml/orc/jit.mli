(** Operations on a JIT as a whole. *)

open State

val fresh_id : jit -> int
(** [fresh_id jit] is a number that [jit] has not given before. *)

val kill_all : jit -> Llvm.Cause.t * string -> unit
(** [kill_all jit death] makes each function of [jit] raise, with the cause and message [death]. *)

val poison : jit -> string -> unit
(** [poison jit reason] makes each use of [jit] raise, after that fatal error. *)

val locked : jit -> (unit -> 'a) -> 'a
(** [locked jit f] is [f ()], run under the lock of [jit], which must be alive. No signal handler runs meanwhile. [f]
    must be quick, and must not run the user's code. *)

val operation : string -> jit -> (unit -> 'a) -> 'a
(** [operation name jit f] is [locked jit f], except that any [Llvm.Misuse] names the function [name]. *)

val check_owner : jit -> dylib -> unit
(** [check_owner jit dylib] refuses a dylib of another JIT. *)
