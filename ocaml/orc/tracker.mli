(** Removing code. [Llvm_orc.Tracker] documents those that it exports. *)

type t = State.tracker

val or_default : State.dylib -> t option -> t
(** [or_default dylib tracker] is [tracker], after checking that it can be used in the JIT of [dylib]. For [None] it is
    the default tracker of [dylib]. *)

val close : State.jit -> State.life list -> unit
(** [close jit lives] is {!Life.close}, but also refuses inside a transform or a generator. *)

val remove_all : State.jit -> t list -> unit
(** [remove_all jit trackers] removes all of them, or none. *)

val create : State.dylib -> t
val default : State.dylib -> t
val remove : t -> unit
val transfer : t -> into:t -> unit
