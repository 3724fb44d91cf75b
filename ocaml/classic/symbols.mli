(** The old types of globals and functions. *)

val define : Lltype.t -> Llvm.llvalue -> Llvalue.t
(** [define ty global] makes [global] a pointer to [ty]. *)

val redeclare : Lltype.t -> Llvm.llvalue -> Llvalue.t
(** [redeclare ty global] is [global] as a pointer to [ty]. That becomes its own type if it only adds pointees. *)

type snapshot

val snapshot : Llvm.llmodule -> snapshot
(** [snapshot m] is the types of the symbols of [m], by name. *)

val restore : Llvm.llmodule -> snapshot -> unit
(** [restore m types] redeclares the symbols of [m]: linking and cloning make new ones. *)
