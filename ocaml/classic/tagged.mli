(** A modern value, alone or with an old type. Alone it takes no memory, and [==] on it needs no table. *)

type t

val alone : Llvm.llvalue -> t

val typed : Llvm.llvalue -> Lltype.t -> t
(** [typed raw ty] is new each time. *)

val raw : t -> Llvm.llvalue

val is_alone : t -> bool

val old_type : t -> Lltype.t
(** [old_type v] is the type given to {!typed}, which must have made [v]. *)
