(** The old types of globals and functions. *)

val define : Lltype.t -> Llvm.llvalue -> Llvalue.t
(** [define ty global] makes [global] a pointer to [ty]. *)

val redeclare : Lltype.t -> Llvm.llvalue -> Llvalue.t
(** [redeclare ty global] is [global] as a pointer to [ty]. That becomes its own type if it only adds pointees. *)

val all : Llvm.llmodule -> Llvm.llvalue list
(** [all m] is the variables, the functions, the aliases and the ifuncs of [m], each kind in its order. *)

val find : string -> Llvm.llmodule -> Llvm.llvalue option
(** [find name m] is the symbol of that name, whatever its kind. *)

type snapshot

val snapshot : Llvm.llmodule -> snapshot
(** [snapshot m] is the types of the symbols of [m], by name. *)

val restore : Llvm.llmodule -> snapshot -> unit
(** [restore m types] gives the symbols of [m] their pointees back, after linking or cloning has made new symbols. *)

val prefer : Llvm.llmodule -> snapshot -> unit
(** [prefer m types] is [restore m types], but also replaces a type that differs only in its named structs:
    LLVM 14's linker merged the source's structs into the destination's. *)
