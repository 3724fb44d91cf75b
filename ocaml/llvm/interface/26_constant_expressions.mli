(** {1 Constant expressions}

    Each of these gives a plain constant if LLVM can work the result out, and an expression otherwise.
    The operands are constants, whose types follow the rules of the instruction of the same name. *)

val constexpr_opcode : llvalue -> Opcode.t
(** [constexpr_opcode v] is the operation of the constant expression [v], and [Invalid] for any other value. *)

val size_of : lltype -> llvalue
(** [size_of ty] is an [i64] expression for the bytes that [ty] takes in an array, on any target.
    @raise Misuse if [ty] is scalable or could not be a struct's field. *)

val align_of : lltype -> llvalue
(** [align_of ty] is an [i64] expression for the alignment of [ty], with the rules of {!size_of}. *)

(** {2 Arithmetic} *)

val const_neg : llvalue -> llvalue
(** [const_neg x] is [sub 0, x]. *)

val const_nsw_neg : llvalue -> llvalue
(** [const_nsw_neg x] is [sub nsw 0, x]. *)

val const_not : llvalue -> llvalue
(** [const_not x] is [xor x, -1]. *)

val const_add : llvalue -> llvalue -> llvalue
(** [const_add x y] is [add x, y]. *)

val const_nsw_add : llvalue -> llvalue -> llvalue
(** [const_nsw_add x y] is [add nsw x, y]. *)

val const_nuw_add : llvalue -> llvalue -> llvalue
(** [const_nuw_add x y] is [add nuw x, y]. *)

val const_sub : llvalue -> llvalue -> llvalue
(** [const_sub x y] is [sub x, y]. *)

val const_nsw_sub : llvalue -> llvalue -> llvalue
(** [const_nsw_sub x y] is [sub nsw x, y]. *)

val const_nuw_sub : llvalue -> llvalue -> llvalue
(** [const_nuw_sub x y] is [sub nuw x, y]. *)

val const_xor : llvalue -> llvalue -> llvalue
(** [const_xor x y] is [xor x, y]. *)

(** {2 Addresses} *)

val const_gep : lltype -> llvalue -> llvalue array -> llvalue
(** [const_gep ty pointer indices] is [getelementptr (ty, pointer, indices)].
    @raise Misuse if [indices] do not lead into [ty], or [ty] is scalable. *)

val const_in_bounds_gep : lltype -> llvalue -> llvalue array -> llvalue
(** [const_in_bounds_gep ty pointer indices] is {!const_gep} with [inbounds]. *)

(** {2 Casts} *)

val const_trunc : llvalue -> lltype -> llvalue
(** [const_trunc x ty] is [trunc x to ty]. *)

val const_ptrtoint : llvalue -> lltype -> llvalue
(** [const_ptrtoint x ty] is [ptrtoint x to ty]. *)

val const_inttoptr : llvalue -> lltype -> llvalue
(** [const_inttoptr x ty] is [inttoptr x to ty]. *)

val const_bitcast : llvalue -> lltype -> llvalue
(** [const_bitcast x ty] is [bitcast x to ty]. *)

val const_addrspacecast : llvalue -> lltype -> llvalue
(** [const_addrspacecast x ty] is [addrspacecast x to ty]. *)

val const_trunc_or_bitcast : llvalue -> lltype -> llvalue
(** [const_trunc_or_bitcast x ty] is a [bitcast] if the widths are equal, and a [trunc] otherwise. *)

val const_pointercast : llvalue -> lltype -> llvalue
(** [const_pointercast x ty] converts the pointer [x] to an integer type, or to a pointer type of any address space. *)

(** {2 Vectors} *)

val const_extractelement : llvalue -> llvalue -> llvalue
(** [const_extractelement vector i] is element [i] of [vector], or poison if there is none. [vector] may also be a
    struct or an array. *)

val const_insertelement : llvalue -> llvalue -> llvalue -> llvalue
(** [const_insertelement vector x i] is [vector] with [x] for element [i]. *)

val const_shufflevector : llvalue -> llvalue -> llvalue -> llvalue
(** [const_shufflevector a b mask] is a vector of elements picked from [a] followed by [b]. The [i32] vector [mask]
    gives their positions. *)
