(** Removing code. [Llvm_orc.Tracker] documents those that it exports. *)

type t = State.tracker

val or_default : State.dylib -> t option -> t
(** [or_default dylib tracker] is [tracker], once it is known to be usable in [dylib]'s JIT, or [dylib]'s own. *)

val close : State.jit -> State.life list -> unit
(** [close jit lives] is {!Life.close}, but also refuses inside a transform or a generator. *)

val remove_all : State.jit -> t list -> unit
(** [remove_all jit trackers] removes all of them, or none. *)

val create : State.dylib -> t
val default : State.dylib -> t
val remove : t -> unit
val transfer : t -> into:t -> unit
