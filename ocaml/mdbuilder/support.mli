(** What the builder and the annotations share. *)

val refuse : Llvm.Cause.t -> ('a, unit, string, 'b) format4 -> 'a
(** [refuse cause format ...] raises [Llvm.Misuse]. Call it inside {!within}. *)

val within : string -> (unit -> 'a) -> 'a
(** [within name f] is [f ()], and any misuse in it is that of [Llvm_mdbuilder.name]. *)

val map : ('a -> 'b) -> 'a list -> 'b list
(** [List.map], for a list of any length. *)

val plain : ?distinct:bool -> ?into:Llvm.llmetadata -> Llvm.llcontext -> Raw.element list -> Llvm.llmetadata
(** [plain c elements] is their tuple. *)
