(** Whether code may be called. Running and removed are one atomic state, so a call and a removal never both start. *)

open State

val create : unit -> life
(** [create ()] is alive, with no call in it. *)

val close : life list -> unit
(** [close lives] lets no more calls into them, or refuses, changing nothing, if one has a call under way. *)

val kill : life -> Llvm.Cause.t * string -> unit
(** [kill life death] makes each later call raise. *)

val call :
  Raw.Engine.t -> life -> name:string -> trampoline:int64 -> address:int64 -> release_lock:bool -> int64 list -> int64
(** [call engine life ~name ~trampoline ~address ~release_lock words] runs the function [name], unless it is dead. *)
