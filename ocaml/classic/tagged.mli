(** A modern value, alone or with an old type. A value that is alone needs no allocation, and [==] works on it without a
    table. *)

type t

val alone : Llvm.llvalue -> t

val typed : Llvm.llvalue -> Lltype.t -> t
(** [typed raw ty] pairs [raw] with [ty], and allocates a new pair at each call. *)

val raw : t -> Llvm.llvalue

val is_alone : t -> bool

val old_type : t -> Lltype.t
(** [old_type v] is the type given to {!typed}, which must have made [v]. *)
