(** {1 Constants} *)

type llvalue := Llvalue.t
type lltype := Lltype.t

val const_null : lltype -> llvalue
(** [const_null ty] is the zero of [ty]. For [void] it is a placeholder that can only be discarded or compared, and so
    is [undef] of [void]. *)

val const_pointer_null : lltype -> llvalue
(** [const_pointer_null] is {!const_null}. *)

val undef : lltype -> llvalue
val poison : lltype -> llvalue

val const_int : lltype -> int -> llvalue
(** [const_int ty 0] is [const_null ty] whatever [ty] is, because some compilers make a zero of every return type and
    then discard it. *)

val const_array : lltype -> llvalue array -> llvalue
(** [const_array ty elements] ignores [ty] if the elements are numbers, and ignores the type of an element that is zero
    or undef. *)

val const_named_struct : lltype -> llvalue array -> llvalue
(** [const_named_struct ty fields] is [const_null ty] if every field is zero, whatever their types. *)

val const_struct : Llvm.llcontext -> llvalue array -> llvalue
val const_packed_struct : Llvm.llcontext -> llvalue array -> llvalue
val const_vector : llvalue array -> llvalue

val const_element : llvalue -> int -> llvalue
(** [const_element c i] is the member [i] of the aggregate [c].
    @raise Misuse if it has none. *)

val const_inline_asm : lltype -> string -> string -> bool -> bool -> llvalue
(** [const_inline_asm ty code constraints side_effects align_stack] is a pointer to the function type [ty]. *)

(** {2 Constant expressions}

    Where LLVM no longer has the expression, the function computes its result, and raises [Misuse] if it cannot. *)

val const_mul : llvalue -> llvalue -> llvalue
(** [const_mul x y] also multiplies a [size_of] by a number. *)

val const_gep : llvalue -> llvalue array -> llvalue
val const_in_bounds_gep : llvalue -> llvalue array -> llvalue
val const_icmp : Llvm.Icmp.t -> llvalue -> llvalue -> llvalue
val const_select : llvalue -> llvalue -> llvalue -> llvalue
val const_extractelement : llvalue -> llvalue -> llvalue
val const_insertelement : llvalue -> llvalue -> llvalue -> llvalue
val const_shufflevector : llvalue -> llvalue -> llvalue -> llvalue
val const_extractvalue : llvalue -> int array -> llvalue
val const_insertvalue : llvalue -> llvalue -> int array -> llvalue
val const_intcast : llvalue -> lltype -> is_signed:bool -> llvalue
val const_trunc : llvalue -> lltype -> llvalue
val const_sext : llvalue -> lltype -> llvalue
val const_zext : llvalue -> lltype -> llvalue
val const_fptrunc : llvalue -> lltype -> llvalue
val const_fpext : llvalue -> lltype -> llvalue
val const_uitofp : llvalue -> lltype -> llvalue
val const_sitofp : llvalue -> lltype -> llvalue
val const_fptoui : llvalue -> lltype -> llvalue
val const_fptosi : llvalue -> lltype -> llvalue
val const_ptrtoint : llvalue -> lltype -> llvalue
val const_inttoptr : llvalue -> lltype -> llvalue
val const_bitcast : llvalue -> lltype -> llvalue
val const_zext_or_bitcast : llvalue -> lltype -> llvalue
val const_sext_or_bitcast : llvalue -> lltype -> llvalue
val const_trunc_or_bitcast : llvalue -> lltype -> llvalue
val const_pointercast : llvalue -> lltype -> llvalue
val const_fpcast : llvalue -> lltype -> llvalue
