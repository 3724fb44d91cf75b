(** Tracks whether compiled code may still be called. One atomic value records both running calls and removal, so a call
    and a removal can never both start. *)

open State

val create : unit -> life
(** [create ()] is the state of code that may be called, and is not running. *)

val close : life list -> unit
(** [close lives] stops any new call of that code. If a call is under way in any of it, it raises and changes
    nothing. *)

val kill : life -> Llvm.Cause.t * string -> unit
(** [kill life death] makes each later call raise. *)

val call :
  Raw.Engine.t -> life -> name:string -> trampoline:int64 -> address:int64 -> release_lock:bool -> int64 list -> int64
(** [call engine life ~name ~trampoline ~address ~release_lock words] runs the function [name], unless it is dead. *)
