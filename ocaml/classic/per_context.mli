(** State that each context has for itself, so that contexts can work in parallel. *)

type 'a t

val create : (unit -> 'a) -> 'a t
(** [create initial] gives each context the state [initial ()] at its first use. *)

val find : 'a t -> Llvm.llcontext -> 'a
(** [find states c] is the state of [c]. *)

val forget : 'a t -> Llvm.llcontext -> unit
(** [forget states c] frees the state of [c]. *)
