(** The extra type checks that typed pointers need. Each raises [Llvm.Misuse], to which {!Mistake.within} adds the
    function's name. *)

val expect : string -> Lltype.t -> Llvalue.t -> unit
(** [expect role ty v] requires that [v], which the message calls [role], has the type [ty]. *)

val expect_numbered : string -> int -> Lltype.t -> Llvalue.t -> unit
(** [expect_numbered "argument" i] is [expect "argument i"], but builds that string only if the check fails. *)

val expect_members : Lltype.t -> Llvalue.t array -> unit
(** [expect_members aggregate values] requires that each value fits the field or element at its index. *)

val pointee : Lltype.t -> Lltype.t
(** [pointee ty] is what [ty] points to. It must be a pointer whose pointee is known. *)

val target : Llvalue.t -> Lltype.t
(** [target p] is what [p] points to. It must be such a pointer, or a vector of them. *)

val describe : Llvalue.t -> string
(** [describe v] is [v] with its old type, as it would be written as an operand. *)
