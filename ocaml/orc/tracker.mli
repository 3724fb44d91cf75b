(** Removing code. [Llvm_orc.Tracker] documents those that it exports. *)

type t = State.tracker

val or_default : State.dylib -> t option -> t
(** [or_default dylib tracker] is [tracker], once it is known to be usable in [dylib]'s JIT, or [dylib]'s own. *)

val check_idle : State.jit -> State.life list -> unit
(** [check_idle jit lives] refuses to go on while one of [lives] runs, or [jit] is linking. *)

val remove_all : State.jit -> t list -> unit
(** [remove_all jit trackers] removes all of them, or none. *)

val create : State.dylib -> t
val default : State.dylib -> t
val remove : t -> unit
val transfer : t -> into:t -> unit
