(** Infers the old type (the type in LLVM 14, with pointees) of a value that was parsed, made by a pass, or built with
    the modern interface. *)

val infer : known:(Llvm.llvalue -> Lltype.t) -> Llvm.llvalue -> Lltype.t
(** [infer ~known v] is the old type of [v], given those of its operands. A pointer may stay unknown. *)

val gep_type : Lltype.t -> Llvm.llvalue list -> Llvm.llvalue -> Lltype.t
(** [gep_type source indices gep] is the type of [gep], which applies [indices] to a pointer to [source]. *)

val member_at : Lltype.t -> int option list -> Lltype.t option
(** [member_at ty path] applies {!Lltype.member} along [path]. *)
