(** Converts between the classic handles, of LLVM 14's interface, and the modern ones. A classic value has an
    {e old type}: its type in LLVM 14, which records the {e pointee} of each pointer, the type that it points to. Only
    values and types differ: contexts, modules, blocks, builders and the rest are the same on both sides. *)

val to_modern_value : Llvalue.t -> Llvm.llvalue
(** [to_modern_value v] is [v] without its old type. *)

val to_modern_type : Lltype.t -> Llvm.lltype
(** [to_modern_type ty] is [ty] without its pointees. *)

val of_modern_value : ?ty:Lltype.t -> Llvm.llvalue -> Llvalue.t
(** [of_modern_value v] is [v] with the old type [ty], or else the one that it was made with or that can be inferred.
    @raise Llvm.Misuse unless [to_modern_type ty] is the type of [v]. *)

val of_modern_type : Llvm.lltype -> Lltype.t
(** [of_modern_type ty] is [ty], whose pointers have no known pointee. *)
