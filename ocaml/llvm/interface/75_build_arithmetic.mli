(** {1 Building arithmetic} *)

(** {2 Integers}

    These raise {!Misuse} unless the operands share an integer or integer vector type. *)

val build_add : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_add x y name b] is [add x, y], which wraps around. *)

val build_nsw_add : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_nsw_add x y name b] is [add nsw x, y]. Signed overflow gives poison. *)

val build_nuw_add : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_nuw_add x y name b] is [add nuw x, y]. Unsigned overflow gives poison. *)

val build_sub : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_sub x y name b] is [sub x, y], which wraps around. *)

val build_nsw_sub : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_nsw_sub x y name b] is [sub nsw x, y]. Signed overflow gives poison. *)

val build_nuw_sub : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_nuw_sub x y name b] is [sub nuw x, y]. Unsigned overflow gives poison. *)

val build_mul : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_mul x y name b] is [mul x, y], which wraps around. *)

val build_nsw_mul : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_nsw_mul x y name b] is [mul nsw x, y]. Signed overflow gives poison. *)

val build_nuw_mul : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_nuw_mul x y name b] is [mul nuw x, y]. Unsigned overflow gives poison. *)

val build_udiv : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_udiv x y name b] is [udiv x, y], the unsigned quotient. *)

val build_exact_udiv : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_exact_udiv x y name b] is [udiv exact x, y]. A remainder gives poison. *)

val build_sdiv : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_sdiv x y name b] is [sdiv x, y], the signed quotient rounded towards zero. *)

val build_exact_sdiv : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_exact_sdiv x y name b] is [sdiv exact x, y]. A remainder gives poison. *)

val build_urem : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_urem x y name b] is [urem x, y], the unsigned remainder. *)

val build_srem : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_srem x y name b] is [srem x, y], the remainder with the sign of [x]. *)

val build_shl : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_shl x y name b] is [shl x, y]: [x] shifted left by [y] bits. *)

val build_lshr : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_lshr x y name b] is [lshr x, y]: [x] shifted right, filling with zeros. *)

val build_ashr : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_ashr x y name b] is [ashr x, y]: [x] shifted right, filling with its sign. *)

val build_and : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_and x y name b] is [and x, y], bit by bit. *)

val build_or : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_or x y name b] is [or x, y], bit by bit. *)

val build_xor : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_xor x y name b] is [xor x, y], bit by bit. *)

val build_neg : llvalue -> string -> llbuilder -> llvalue
(** [build_neg x name b] is [sub 0, x]. *)

val build_nsw_neg : llvalue -> string -> llbuilder -> llvalue
(** [build_nsw_neg x name b] is [sub nsw 0, x]. The least integer gives poison. *)

val build_nuw_neg : llvalue -> string -> llbuilder -> llvalue
(** [build_nuw_neg x name b] is [sub nuw 0, x]. Anything but zero gives poison. *)

val build_not : llvalue -> string -> llbuilder -> llvalue
(** [build_not x name b] is [xor x, -1], which flips every bit. *)

(** {2 Floating point}

    These raise {!Misuse} unless the operands share a floating-point type, or a vector of one. *)

val build_fadd : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_fadd x y name b] is [fadd x, y]. *)

val build_fsub : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_fsub x y name b] is [fsub x, y]. *)

val build_fmul : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_fmul x y name b] is [fmul x, y]. *)

val build_fdiv : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_fdiv x y name b] is [fdiv x, y]. *)

val build_frem : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_frem x y name b] is [frem x, y], the remainder with the sign of [x]. *)

val build_fneg : llvalue -> string -> llbuilder -> llvalue
(** [build_fneg x name b] is [fneg x], which flips the sign bit. *)

(** {2 Any operator} *)

val build_binop : Opcode.t -> llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_binop op x y name b] is [op x, y].
    @raise Misuse unless [op] is a binary operator that suits [x] and [y]. *)

val build_freeze : llvalue -> string -> llbuilder -> llvalue
(** [build_freeze x name b] is [freeze x]: [x], or some fixed value if [x] is undef or poison. *)

(** {2 Comparisons}

    The result is an [i1], or a vector of them if the operands are vectors. *)

val build_icmp : Icmp.t -> llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_icmp predicate x y name b] is [icmp predicate x, y].
    @raise Misuse unless [x] and [y] share an integer or pointer type. *)

val build_fcmp : Fcmp.t -> llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_fcmp predicate x y name b] is [fcmp predicate x, y].
    @raise Misuse unless [x] and [y] share a floating-point type. *)

val build_is_null : llvalue -> string -> llbuilder -> llvalue
(** [build_is_null x name b] is true if the integer or pointer [x] is zero. *)

val build_is_not_null : llvalue -> string -> llbuilder -> llvalue
(** [build_is_not_null x name b] is true if the integer or pointer [x] is not zero. *)
